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
    agree: str
    """Gives consent."""
    chatter: float
    """The share of turns that say more than the request."""
    capitals: bool = True


VOICES: dict[Style, Voice] = {
    "terse": Voice(
        do="{}.",
        wonder="[tell me|check|find out|need to know|look up|see] {}.",
        want="[need|get me|give me|find|get] {}.\n{}[?|, please.]",
        hello="",
        nod="[OK|Good|Fine|Right|Noted|Thanks].",
        also="[Also,|And|Plus,]",
        then="[Then|Next,|After that,]",
        rethink="[Changed my mind.|Second thoughts.|New plan.|Actually,]",
        back="[Next:|Moving on.|Other thing:]",
        correct="[Correction:|Typo:|Wait,] {right}, not {wrong}.",
        supply="{}.",
        retry="[Tool added|It's enabled now|Added it|You have it now]. [Retry|Go|Try again|Do it].",
        agree="[Yes|Confirmed|Yes, do it|Yes, go ahead].",
        chatter=0.12,
    ),
    "chatty": Voice(
        do="""
            [could|can|would|will] you [|just |please |quickly ]{}?
            [go ahead and|do me a favor and|be a pal and|when you have a moment,|if you've got a second,|whenever you're ready,] {}.
            [I'd love it if you could|it'd be great if you could|it would really help if you'd|I'd be so grateful if you'd] {}.
            [I'm hoping you can|I'm counting on you to|I'll get you to|I'd be thrilled if you could|I'd love for you to] {}.
            [any chance you could|think you could|reckon you can|can I get you to|could I trouble you to|how about you] {}?
            {}[, would you?|, will you?|, if you don't mind.|, pretty please.|, thanks!|, please and thank you.]
        """,
        wonder="""
            [I'm curious|I've been wondering|I'd love to know|I'm keen to hear|I was just wondering|I'd be interested to see|it'd be good to know] {}.
            [can|could|would] you [tell me|find out|let me know|see|look up|have a look at] {}?
            [any idea|do you happen to know|mind checking|mind telling me|got any way of seeing] {}?
        """,
        want="""
            [could I get|can you grab|mind pulling up|can you dig up|any chance I could see|would you fetch me] {}?
            [I'd love to see|I could really use|let's have a look at|I'm after|I'm curious about] {}.
        """,
        hello="""
            [Hey there|Hi|Hello|Hiya|Hi there|Hey|Morning|Afternoon]!
            [Hey|Hi|Hello], [hope your day's going well|me again|how's it going|glad I caught you|hope you're not too busy]!
        """,
        nod="""
            [Lovely|Perfect|Great|Awesome|Brilliant|Wonderful|Super|Nice|Cool|Fantastic][!|.|, thanks!|, thank you!|, cheers.]
            [Oh nice.|Ah, good.|Okay, cool.|Gotcha.|Thanks a bunch!|That was quick!|Thanks so much!|Appreciate it!|You're the best.|That helps.|Alrighty.]
        """,
        also="[Oh, and|While you're at it,|Also,|And before I forget,|Oh, one more thing:|While I've got you,|And|Plus,]",
        then="[And then|After that,|Once that's done,|When that's sorted,|Then|Afterwards,]",
        rethink="[You know what, I've had second thoughts.|Oh dear, I spoke too soon.|Ha, don't hate me, but I've changed my mind.|Hmm, on second thought,|Actually, you know what,]",
        back="[Anyway,|Right, next thing:|So anyway,|Okay, moving along.|Right then.|Now, what else? Oh yes,]",
        correct="[Oops|Whoops|Ha, silly me|Oh wait], [I meant|make that|that should be] {right}, not {wrong}[!|.]",
        supply="[Oh, silly me!|Ha, that would help, wouldn't it?|Oops, I left that out!|Oh right, I never said.] {}[.|, please.]",
        retry="[Oh, my bad!|Ah, that explains it.|Oops!] [I've just switched that on for you|You should have that tool now|I've hooked that up], so [give it another go|have another try|go for it][!|.]",
        agree="[Yes please|Yep, that's it|Yes, perfect|Yes, go for it][!|, thank you!]",
        chatter=0.65,
    ),
    "formal": Voice(
        do="""
            [please|kindly|at your convenience, please|when you are able, please|if possible, please] {}.
            [would|could|will] you [please|kindly] {}?
            [I would like you to|I would be grateful if you could|I would appreciate it if you would|I must ask you to|I shall need you to|it would help me if you could] {}.
            [may I ask you to|would you be so kind as to|might I trouble you to|would you be good enough to|might you] {}?
            {}[, please|, if you would|, thank you|, if you please].
        """,
        wonder="""
            [please|kindly] [tell me|let me know|confirm|check|determine|inform me] {}.
            [I would like to know|I wish to know|I would be glad to learn|it would be helpful to know|I am interested in knowing|I need to ascertain] {}.
            [could|would|can] you [tell me|advise me|confirm|determine|verify|find out] {}?
            may I [ask|know|inquire] {}?
        """,
        want="[please provide|kindly retrieve|I would like|I would appreciate|I require|please obtain|I am looking for] {}.\n[may I have|could you provide|might I see|would you find] {}?",
        hello="[Good morning.|Good afternoon.|Good day.|Hello.|Good evening.]",
        nod="[Thank you.|Much appreciated.|Very good.|Understood.|Many thanks.|Noted, thank you.|Excellent.|Very well.|Splendid.|Duly noted.|My thanks.|Thank you kindly.]",
        also="[In addition,|Additionally,|Also,|At the same time,|As well as that,]",
        then="[Afterwards,|Once that is complete,|Following that,|Next,]",
        rethink="[On reflection,|I have reconsidered.|Forgive me, I was too hasty.|Upon further thought,|My plans have changed.]",
        back="[Next,|Now,|Moving on,|On another point,]",
        correct="[My apologies|Pardon me|Forgive me], [that should read|I meant|that ought to be] {right} rather than {wrong}.",
        supply="[My apologies for the omission.|Forgive me, I did not specify.|I ought to have said.|Pardon the oversight.] {}[.|, please.]\n{}, please.",
        retry="[The necessary tool has now been enabled|I have now added that tool|That function is now available to you]. [Please proceed|Kindly try again|Please go ahead].",
        agree="[Yes, please proceed|Yes, that is correct|I confirm|Yes, kindly go ahead].",
        chatter=0.45,
    ),
    "hurried": Voice(
        do="{}[||| pls|, thx|, please|, ty]\n[can you|can u|need you to|just|pls|quickly|could u|go ahead and] {}",
        wonder="[need to know|tell me|just tell me|check|pls check|gotta know|lmk|can u see|find out] {}",
        want="[need|gimme|just need|get me|send over|grab|can i get] {}[|| pls]",
        hello="[hey,|hi,|in a rush,|only have a minute,|quick one:|running late,|on my phone, sorry.|between meetings,|no time to chat,|short on time,]",
        nod="[ok|k,|great,|thx.|got it,|cool,|ty.|ok good,|nice,|perfect,]",
        also="[also|and|oh and|plus]",
        then="[then|and then|after that]",
        rethink="[wait no,|ugh, change of plan.|changed my mind,|on second thought|actually]",
        back="[anyway|ok next,|moving on,|next,]",
        correct="[sorry|oops|typo,|argh] {right} not {wrong}",
        supply="[oh|sorry,|oops,|right,] {}\n{}[| pls]",
        retry="[ok added it|just turned it on|should work now|enabled it], [try again|go|retry pls]",
        agree="[yes|yep|yes pls|yes go ahead|yeah do it]",
        chatter=0.3,
        capitals=False,
    ),
    "unsure": Voice(
        do="""
            [would it be possible to|is it okay to ask you to|are you able to|do you think you could|could you maybe|is there a way to] {}?
            [could you perhaps|would you be able to|do you know how to|is it too much trouble to|can you try to|could you possibly] {}?
            [I think I need you to|I was hoping you could|maybe you could|I wonder if you could|perhaps you could] {}.
            {}[, if you can|, if that's okay|, if that's allowed|, if it's no trouble|, please, if possible].
        """,
        wonder="""
            [I'm not really sure|I don't actually know|I'm not certain|I'm a bit unclear on|I can't tell|I've no idea] {}. [Can you check|Could you look|Can you find out|Would you know|Could you help]?
            [is there a way to see|are you able to tell me|could you maybe check|would you happen to know|can I ask|could you look up|is it possible to know] {}?
        """,
        want="[I think I need|I guess I'm looking for|I probably ought to see|I'm trying to find|maybe I should look at] {}.\n[is it possible to get|could I maybe see|are you able to find|where would I find] {}?",
        hello="[Hi|Hello|Um, hi|Um, hello][.|, sorry to bother you.|, I'm new to this.|, I hope I'm doing this right.|, bear with me.|, I'm not great with these things.|, first time trying this.|, I may need some hand-holding.]",
        nod="[Oh|Ah|Um|Hmm], [okay|all right|thanks|thank you].\n[Okay|All right|Oh good|I see][.|, thanks.]",
        also="[And, um,|Sorry, one more thing:|And if it's not too much,|Oh, and also,|And]",
        then="[And then, um,|After that,|Once that's gone through,|Then]",
        rethink="[Sorry, I'm having second thoughts.|Hmm, maybe I was too quick.|Wait, sorry, I've changed my mind.]",
        back="[Um, what else...|Sorry to jump around.|There was something else.|Oh, I nearly forgot.|Let me think.]",
        correct="[Oh wait, sorry|No, hang on|Sorry, I got that wrong], [I meant|it should be] {right}, not {wrong}.",
        supply="[Oh, sorry, didn't I say?|Ah, I didn't realize you needed that.|Oh! Um, okay.|Sorry, I forgot that part.] {}[.|, please.]",
        retry="[I think I've turned that on now|Okay, I believe I've added the right tool|I found a setting for it and switched it on]. [Could you try again|Can you do it now|Can you have another go]?",
        agree="[Um, yes, I think that's right|Yes, okay|Yes, that sounds right|Okay, yes]. [Please go ahead|Thank you].",
        chatter=0.5,
    ),
    "expert": Voice(
        do="{}.\n{}.\n{}.\n[go ahead and|I need you to|I want you to|please|just] {}.",
        wonder="[check|tell me|find out|I need to know|let me know|look up] {}.",
        want="[pull|pull up|get me|give me|I need|fetch|bring up|find] {}.",
        hello="",
        nod="[Good.|Thanks.|Okay.|Fine.|Got it.|Right.|Understood.|That works.]",
        also="[Also,|While you're in there,|On top of that,|And]",
        then="[Then|Once that's through,|Next,|After that,]",
        rethink="[Change of plan.|I've rethought it.|On second thought,]",
        back="[Next item:|Moving on,|Next up:]",
        correct="[Correction:|Amend that:|Strike that,] {right}, not {wrong}.",
        supply="[Right, I skipped that.|Should have specified.] {}.\n{}.",
        retry="[I've enabled that function|That tool's available now|I've added the tool]. [Go ahead|Carry on|Try it again].",
        agree="[Confirmed|Yes, proceed|Correct, go ahead|Yes, that's right].",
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
AS_FOR = "[As for|On|About] your [last|final|other] request:"
CANNOT = """
    I [can't|am not able to] do that [right now|at the moment]: I don't have a tool to {}.
    [Sorry|Unfortunately], I have no tool to {}. If you can enable one, I'll take care of it.
    None of my tools can {}, so I can't do that yet.
"""
CONFIRM = """
    I can {}. [Shall I go ahead|Would you like me to proceed|Do you confirm]?
    [Just to confirm|Before I go on], I'm about to {}. [Is that right|May I go ahead]?
"""
RECONSIDER = (
    "[Wait|Hold on|Actually|Hang on], [I've changed my mind|let me change that|one change]: {right} instead of {wrong}."
)
