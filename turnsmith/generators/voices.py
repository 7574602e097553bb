"""How each way of speaking wraps a request. `{}` is the request's own clause."""

from dataclasses import dataclass

from turnsmith.core.grammar import Style


@dataclass(frozen=True)
class Voice:
    """Blocks of templates, and how often the optional ones are used."""

    do: str
    """Around an imperative: "cancel that order"."""
    wonder: str
    """Around an indirect question: "what it costs"."""
    want: str
    """Around a noun phrase: "the fare to Denver"."""
    hello: str
    nod: str
    """Opens a later turn."""
    also: str
    then: str
    """Before a second request that must come after the first."""
    rethink: str
    back: str
    """Returns to the main subject after a detour."""
    correct: str
    supply: str
    """Gives a value that the assistant had to ask for."""
    retry: str
    """Says that a missing tool is now there."""
    chatter: float
    """The share of turns that say more than the request."""
    capitals: bool = True


VOICES: dict[Style, Voice] = {
    "terse": Voice(
        do="{}.",
        wonder="[tell me|check|find out|need to know|look up] {}.",
        want="[need|get me|give me] {}.\n{}[?|, please.]",
        hello="",
        nod="[OK|Good|Fine|Right|Noted].",
        also="[Also|And|Plus,]",
        then="[Then|Next,|After that,]",
        rethink="[Changed my mind.|Second thoughts.|Actually,]",
        back="[Next:|Moving on.]",
        correct="[Correction:|Typo:|Wait,] {right}, not {wrong}.",
        supply="{}.",
        retry="[Tool added|It's enabled now|Added it|You have it now]. [Retry|Go|Try again|Do it].",
        chatter=0.12,
    ),
    "chatty": Voice(
        do="""
            [could|can|would] you [|just |please ]{}?
            [go ahead and|do me a favor and] {}.
            [I'd love it if you could|it'd be great if you could|I was hoping you could|I'd really like you to] {}.
            [any chance you could|think you could|would you be able to] {}?
            {}[, would you?|, will you?|, if you don't mind.| when you get a sec.|, pretty please.]
        """,
        wonder="""
            [I'm curious|I've been wondering|I'd love to know|I'd like to find out] {}.
            [can|could] you [tell me|find out|let me know|see] {}?
            [any idea|do you happen to know|mind checking] {}?
        """,
        want="[could I get|can you grab|mind pulling up|can you dig up|any chance I could see] {}?\n[I'd love to see|I could really use|let's have a look at] {}.",
        hello="[Hey there!|Hi!|Hello!|Hey, hope your day's going well!|Hiya!|Hey, me again!|Oh good, you're here.|Hi there!]",
        nod="[Lovely, thanks!|Oh nice.|Perfect.|Great stuff!|Ah, good.|You're a lifesaver.|Awesome, thank you!|Okay, cool.|Brilliant.|Wonderful!|Ooh, okay.|Gotcha.|Thanks a bunch!|That was quick!]",
        also="[Oh, and|And while you're at it,|Also,|And before I forget,|Oh, one more thing:|And while I've got you,]",
        then="[And then|After that,|Once that's done,|And when that's sorted,|Then]",
        rethink="[You know what, I've had second thoughts.|Oh dear, I spoke too soon.|Ha, don't hate me, but I've changed my mind.|Hmm, on second thought,|Actually, you know what,]",
        back="[Anyway,|Right, next thing:|So anyway,|Back to what we were doing:]",
        correct="[Oops|Whoops|Ha, silly me|Oh wait], [I meant|make that|that should be] {right}, not {wrong}[!|.]",
        supply="[Oh, silly me!|Ha, that would help, wouldn't it?|Oops, I left that out!|Oh right, of course.] {}[.|, please.]",
        retry="[Oh, my bad!|Ah, that explains it.|Oops!] [I've just switched that on for you|You should have that tool now|I've hooked that up], so [give it another go|have another try|go for it][!|.]",
        chatter=0.7,
    ),
    "formal": Voice(
        do="""
            [please|kindly] {}.
            [would|could] you [please|kindly] {}?
            [I would like you to|I would be grateful if you could|I should like you to|I would ask that you] {}.
            [may I ask you to|would you be so kind as to|might I trouble you to] {}?
            {}[, please|, if you would|, at your convenience].
        """,
        wonder="""
            [please|kindly] [tell me|let me know|confirm|advise me|establish] {}.
            [I would like to know|I wish to know|I should be glad to learn|it would be helpful to know] {}.
            [could|would] you [tell me|inform me|confirm|determine] {}?
        """,
        want="[please provide|kindly retrieve|I would like|I would appreciate|I require] {}.\n[may I have|could you provide|might I see] {}?",
        hello="[Good morning.|Good afternoon.|Good day.|Hello.|Good evening.]",
        nod="[Thank you.|Much appreciated.|Very good.|Understood.|That is helpful.|Many thanks.|Noted, thank you.|Excellent.]",
        also="[In addition,|Additionally,|Furthermore,|At the same time,]",
        then="[Afterwards,|Once that is complete,|Following that,|Next,|When that is done,]",
        rethink="[On reflection,|I have reconsidered.|Forgive me, I was too hasty.|Upon further thought,|My plans have changed.]",
        back="[To continue,|Now,|Moving on,]",
        correct="[My apologies|Pardon me|Forgive me], [that should read|I meant|that ought to be] {right} rather than {wrong}.",
        supply="[My apologies for the omission.|Of course.|Certainly.|I ought to have said.] {}[.|, please.]",
        retry="[The necessary tool has now been enabled|I have now granted you that capability|That function is now available to you]. [Please proceed|Kindly try again|Please go ahead].",
        chatter=0.45,
    ),
    "hurried": Voice(
        do="{}[| pls| asap|, quick| please|, thx| real quick]\n[can you|can u|need you to|just|pls|quick,] {}",
        wonder="[need to know|quick, tell me|just tell me|check|pls check|gotta know] {}",
        want="[need|gimme|just need|quick, get me|send over] {}[| pls| asap]",
        hello="[hey,|hi,|in a rush,|only have a minute,|quick one:|running late,|on my phone, sorry.]",
        nod="[ok|k,|great,|thx.|got it,|cool,|yep,|ok good,]",
        also="[also|and|oh and|plus]",
        then="[then|and then|after that]",
        rethink="[wait no,|ugh, change of plan.|changed my mind,|on second thought|actually]",
        back="[anyway|ok next,|moving on,]",
        correct="[sorry|oops|typo,|argh] {right} not {wrong}",
        supply="[oh|sorry,|oops,|right,] {}\n{}[| pls]",
        retry="[ok added it|just turned it on|should work now|enabled it], [try again|go|retry pls]",
        chatter=0.3,
        capitals=False,
    ),
    "unsure": Voice(
        do="""
            [would it be possible to|is it okay to ask you to|are you able to|do you think you could|could you maybe|is there a way for you to] {}?
            [I think I'd like you to|I guess I need you to|I think I need you to|I was hoping you could] {}.
            {}[, if you can|, if that's okay|, if that's something you can do|, if it's no trouble].
        """,
        wonder="""
            [I'm not really sure|I don't actually know|I'm not certain|I'm a bit unclear on] {}. [Can you check|Could you look|Can you find out|Would you know]?
            [is there a way to see|are you able to tell me|could you maybe check|would you happen to know|can I ask] {}?
        """,
        want="[I think I need|I guess I'm looking for|I probably ought to see] {}.\n[is it possible to get|could I maybe see|are you able to find] {}?",
        hello="[Hi, sorry to bother you.|Um, hello.|Hi, I'm new to this.|Hello, I hope I'm doing this right.|Hi, bear with me.|Hello? I'm not great with these things.]",
        nod="[Oh, okay.|Right, I see.|Okay, I think I follow.|Oh good, thank you.|Hmm, all right.|Phew, okay.|Ah, thanks.|That makes sense, I think.]",
        also="[And, um,|Sorry, one more thing:|And if it's not too much,|Oh, and also,]",
        then="[And then, um,|After that,|And once that's gone through,|Then]",
        rethink="[Sorry, I'm having second thoughts.|Hmm, maybe I was too quick.|Wait, sorry, I've changed my mind.]",
        back="[Um, going back a bit,|Sorry to jump around, but|Okay, so, anyway,]",
        correct="[Oh wait, sorry|No, hang on|Sorry, I got that wrong], [I meant|it should be] {right}, not {wrong}.",
        supply="[Oh, sorry, didn't I say?|Ah, I didn't realize you needed that.|Oh! Um, okay.|Sorry, I forgot that part.] {}[.|, please.]",
        retry="[I think I've turned that on now|Okay, I believe I've added the right tool|I found a setting for it and switched it on]. [Could you try again|Does it work now, and if so can you do it|Can you have another go]?",
        chatter=0.55,
    ),
    "expert": Voice(
        do="{}.\n{}.\n[go ahead and|I need you to|I want you to|please] {}.",
        wonder="[confirm|verify|check|tell me|find out|I need to know|let me know|report] {}.",
        want="[pull|pull up|get me|give me|I need|fetch|bring up] {}.",
        hello="",
        nod="[Good.|As expected.|Okay.|That tracks.|Got it.|Right.|Makes sense.|That works.]",
        also="[Also,|While you're in there,|On top of that,]",
        then="[Then|Once that's through,|Next,|After that,]",
        rethink="[Change of plan.|I've rethought it.|On second thought,]",
        back="[Next item:|Moving on,]",
        correct="[Correction:|Amend that:|Strike that,] {right}, not {wrong}.",
        supply="[Right, I skipped that.|Should have specified.|Good catch.] {}.\n{}.",
        retry="[I've enabled that function|That tool is provisioned now|Permission granted on that tool]. [Run it|Proceed|Try it again].",
        chatter=0.25,
    ),
}

BRIEF = {
    "do": "{}.\n{}.\n[please {}.|{}, please.|can you {}?|could you {}?]",
    "wonder": "[tell me|let me know|check|find out] {}.",
    "want": "[get me|give me|find] {}.",
}
"""Nobody repeats their courtesies for the second request in a message."""
ONLY_IF = "[, but only if|, as long as|, provided|, though only if] {}"
ONLY_IF_SENTENCE = "[Only if {}, though|But only if {}|That's only if {}; otherwise leave it]."
CANNOT = """
    I [can't|am not able to] do that [right now|at the moment]: I don't have a tool to {}.
    [Sorry|Unfortunately], I have no tool to {}. If you can enable one, I'll take care of it.
    None of my tools can {}, so I can't do that yet.
"""
