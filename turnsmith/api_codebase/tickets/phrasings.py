"""What people ask of a support desk, and what the assistant says back."""

from turnsmith.api_codebase.tickets import corpus
from turnsmith.api_codebase.tickets import tools as t
from turnsmith.api_codebase.tickets.state import Desk, Ticket
from turnsmith.api_codebase.tickets.tools import domain
from turnsmith.kit import Draw, Request

Context = Draw[Desk]
LEVELS = ["low", "normal", "high", "urgent"]


def leads(c: Context) -> bool:
    """Whether the conversation is about the support desk, and not about another domain's work."""
    return not c.done or c.done[0] in domain.tools


def just_opened(c: Context) -> bool:
    """Whether to follow up on a new ticket. After another domain's work, people mostly leave it at that."""
    return c.done[-1:] == ["create_ticket"] and c.rng.random() < (0.6 if leads(c) else 0.25)


def new(c: Context, ticket: Ticket) -> bool:
    return ticket.opened_on == c.today


def untouched(c: Context, ticket: Ticket) -> bool:
    """Whether the user has done nothing to it in this conversation."""
    return ticket.updated_on < c.today


def waiting(c: Context, ticket: Ticket) -> bool:
    """Whether it is open, and from before today."""
    return ticket.status == "open" and not new(c, ticket)


def stale(c: Context, ticket: Ticket) -> bool:
    return ticket.status == "open" and untouched(c, ticket)


def split_note(note: str) -> tuple[str, str] | None:
    """The title and details of a note. One that lacks either part, or has too long a title, makes no ticket."""
    title, _, details = (" ".join(part.split()) for part in note.partition("|"))
    return (title, details) if details and 0 < len(title) <= t.LONGEST_TITLE else None


def fresh_title(c: Context) -> str:
    taken = {ticket.subject for ticket in c.state.tickets}
    fault = c.rng.choice([fault for fault in corpus.FAULTS if fault.subject not in taken])
    # The note carries the matching details to the next drawer, as it does for another domain's trouble.
    c.note = f"{c.text(fault.title)} | {c.text(corpus.DESCRIPTION, symptom=fault.symptom)}"
    return c.note.partition(" | ")[0]


def note_title(c: Context) -> str | None:
    return parts[0] if (parts := split_note(c.note)) else None


def note_details(c: Context) -> str | None:
    return parts[1] if (parts := split_note(c.note)) else None


def better_title(c: Context) -> str | None:
    ticket = c.records["ticket_id"]
    title = c.text(ticket.fault.title)
    return None if len(set(title.split()) - set(ticket.title.split())) < 2 else title


def higher(c: Context) -> str | None:
    levels = LEVELS[LEVELS.index(c.records["ticket_id"].priority) + 1 :]
    return c.rng.choice(levels) if levels else None


def lower(c: Context) -> str | None:
    levels = LEVELS[: LEVELS.index(c.records["ticket_id"].priority)]
    return c.rng.choice(levels) if levels else None


DESK = "[the support desk|the help desk|the support portal|the ticket system]"
A_TICKET = "[a support ticket|a help desk ticket|a ticket with support]"
CREATE = f"""
    [open|file|raise|log|submit] {A_TICKET} [titled|called|headed] {{title}} with the description {{description}}
    [open|file|raise|create] a {{priority}}-priority [support |help desk |]ticket [titled|called] {{title}}, [described as|with the description|with the details] {{description}}
    [log|put in|start] {A_TICKET} at {{priority}} priority, with {{title}} as the title and {{description}} as the description
    report [this|a problem|an issue] to [support|the help desk] under the title {{title}}, [with the details|giving the description] {{description}}
    I [need|want] {A_TICKET} [opened|filed|raised]. [Title it|Call it|Name it] {{title}}[|, make the priority {{priority}},] and [for the description put|describe it as] {{description}}.
    [Support|The help desk] [should hear about|needs to know about] [this|something]. [Open|File] [a ticket|a {{priority}}-priority ticket] called {{title}} whose description reads {{description}}.
    terse: New support ticket. Title: {{title}}. [|Priority: {{priority}}. ]Description: {{description}}.
    formal: [lodge|register] a support [request|ticket] [|of {{priority}} priority ]entitled {{title}}, with the following description: {{description}}
"""
CREATE_GAPS = {
    "description": f"[open|file|raise] {A_TICKET} [titled|called] {{title}}[| at {{priority}} priority], [with a description that I'll dictate|using my own wording for the description]",
    "title": f"[open|file|raise] {A_TICKET}[| at {{priority}} priority] under [a title that I'll give you|a suitable heading that I'll send next], with the description {{description}}",
}
CREATED = """[I've opened|I filed|I've logged] ticket {ticket_id}, "{title}", [at|with] {priority} priority."""
RAISE = """
    [raise|bump|escalate|upgrade] [{ticket_id}|it] to {priority} priority
    [set|change|raise] the priority [of|on] {ticket_id} to {priority}
    [mark|flag] [{ticket_id}|it] as {priority} priority
    I [want|need] {ticket_id} [handled|looked at|dealt with] sooner. [Make the priority|Set the priority to] {priority}.
    terse: Priority {priority} on {ticket_id}.
"""
PRIORITY_GAPS = {
    "priority": "[change|adjust|update] the priority [of|on] {ticket_id}\ngive {ticket_id} a different priority"
}
PRIORITIZED = "Ticket {ticket_id} [is now at|now has] {priority} priority."
COMMENT = """
    [add|leave|post|put] a comment on [{ticket_id}|it] [saying|that says|that reads] {text}
    [comment|write the comment] {text} on [{ticket_id}|it]
    [add|append] this comment to {ticket_id}: {text}
    I [have|want to leave] a comment for [whoever handles|the person working on] {ticket_id}: {text}.
    terse: Comment on {ticket_id}: {text}.
"""
COMMENT_GAPS = {
    "text": "[add|leave|post] a comment on {ticket_id} for me\nI have something to add to {ticket_id}. Put it in as a comment."
}
COMMENTED = "[Your comment is on|I've added that comment to|I left your comment on] ticket {ticket_id}."
CLOSED = """Ticket {ticket_id}, "{title}", is [now closed|closed]."""
EVERYWHERE = ["reporting", "chasing", "tidying"]

domain.topic(
    "reporting",
    """
    [Nothing|Hardly anything|Not much] [at work|in this office] is [working|behaving|cooperating] [today|this week].
    It's been one [glitch|problem|IT headache] after another [this morning|all week|since Monday].
    [My manager|The office manager|IT] [says|insists|keeps reminding us] that every problem has to go through the [help|support] desk.
    I've [been putting off|finally got time for|been meaning to get to] my help desk [chores|paperwork].
    I'm having [a bad day|no luck|a rough week] with [office equipment|technology|work systems].
""",
)
domain.topic(
    "chasing",
    """
    I've been waiting on [support|the help desk|IT] for [days|ages|longer than I'd like].
    I'm [following up on|chasing|checking in on] [my support tickets|the problems I reported|a few IT requests] [today|this morning|before the weekend].
    [My manager|My team lead|Our office manager] [asked|wants to know] where my [support tickets|IT issues] stand.
    I have a call with [IT|the support team|the help desk lead] [in an hour|after lunch|tomorrow].
    I'm [just back from|catching up after] [vacation|a conference|a week off] and have lost track of my support tickets.
""",
)
domain.topic(
    "tidying",
    """
    I'm [tidying up|clearing out|going through] my [support tickets|help desk queue] [before the weekend|before I go on leave|while it's quiet].
    [The help desk|IT|Support] [asked us|reminded everyone|wants us] to [review|update] our [old |]tickets.
    My [ticket list|support queue] is [out of date|a mess|overdue for a cleanup].
    I keep getting [reminders|nagging emails|automatic notices] about my [support|help desk] tickets.
    It's [ticket housekeeping|admin|cleanup] [day|time] [for me|on our team].
""",
)

domain.add(
    Request(
        t.helpdesk_sign_in, topics=EVERYWHERE, weight=4, when=lambda c: leads(c) and not c.state.signed_in,
        asks=f"""
            [sign|log] me [in to|into] {DESK} as {{username}} with [the |]password {{password}}
            get me into {DESK} using the username {{username}} and the password {{password}}
            My [support|help] desk account is {{username}}, and the password is {{password}}. [Sign me in|Log me on].
            terse: Help desk login: {{username}} / {{password}}. Sign in.
        """,
        offer=f"""
            My [support|help] desk [login|username] is {{username}}, password {{password}}[|, if you need it].
            [If|In case] {DESK} [wants a login|has signed me out], [I'm|use|sign in as] {{username}} with [the |]password {{password}}.
        """,
        says="You're [signed|logged] in to the support desk.",
    ),
    Request(
        t.helpdesk_sign_out, topics=EVERYWHERE, last=True, when=lambda c: leads(c) and c.state.signed_in and len(c.done) > 1,
        asks=f"[sign|log] me out of {DESK}\nend my [support|help] desk session\nI'm [done|finished] with {DESK}, so [sign|log] me out.\nterse: Help desk: sign out.",
        why="[Someone else needs this computer|I have a meeting to get to|I'm heading home|That's enough admin for one day].",
        says="You're [signed|logged] out of the support desk.",
    ),
    Request(
        t.helpdesk_session, topics=EVERYWHERE, weight=0.4, when=lambda c: not c.done, shows="signed_in",
        asks=f"whether I'm [still |currently |][signed|logged] in to {DESK}\nAm I [signed|logged] in to {DESK} [right now|at the moment]?\nIs my [support|help] desk session [still active|still live]?\nmy sign-in status at {DESK}",
        says=lambda result: "Yes, you're signed in to the support desk." if result["signed_in"] else "No, you're signed out of the support desk.",
    ),
    Request(
        t.create_ticket, uses="trouble", weight=4, draw={"title": note_title, "description": note_details},
        asks=CREATE, gaps=CREATE_GAPS, says=CREATED,
    ),
    Request(
        t.create_ticket, topics=["reporting"], weight=8, when=leads, draw={"title": fresh_title, "description": note_details},
        why="[Something new has gone wrong|I've hit a fresh problem|There's a fault I haven't reported yet].",
        asks=CREATE, gaps=CREATE_GAPS, says=CREATED,
    ),
    Request(
        t.list_tickets, topics=EVERYWHERE, weight=2.5, shows="tickets.ticket_id", when=lambda c: leads(c) and len(c.done) < 2,
        keep=lambda c: sum(c.args.get("status") in (None, ticket.status) for ticket in c.state.tickets) > 1,
        asks="""
            [list|show me|pull up|bring up] [all my|my {status}] [support |help desk |]tickets
            which of my [support |]tickets are [currently |marked |]{status}
            What [support |help desk |]tickets [have I filed|are under my name], [whatever their status|old and new]?
            a [list|rundown|summary] of [all my|my {status}] [support |]tickets
            terse: My {status} tickets?
        """,
        each='- {ticket_id}: "{title}", {status}, {priority} priority', says="[Here's what the support desk has|I found the following]: {tickets}",
    ),
    Request(
        t.search_tickets, topics=EVERYWHERE, shows="tickets.ticket_id", when=lambda c: leads(c) and len(c.done) < 2 and "list_tickets" not in c.done,
        draw={"keyword": lambda c: c.rng.choice([ticket.subject for ticket in c.state.tickets if untouched(c, ticket)])},
        keep=lambda c: sum(ticket.subject == c.args["keyword"] for ticket in c.state.tickets) > 1,
        asks="""
            [find|look for|dig up] [any|my] [support |]tickets [about|that mention] the {keyword}
            what tickets I've [filed|raised|submitted] about the {keyword}
            Have I [reported|filed] anything about the {keyword}[| before]? [Show me|List what you find].
            all my {keyword} tickets
        """,
        each='- {ticket_id}: "{title}", {status}', says="[Here's what matches|The search turned up]: {tickets}",
    ),
    Request(
        t.get_ticket, topics=["chasing", "tidying"], answer="status", only={"ticket_id": untouched},
        when=lambda c: leads(c) and not {"list_tickets", "search_tickets"} & set(c.done) and len(c.done) < 2,
        asks="what status {ticket_id} [has|is in|shows]\nthe [current |]status of {ticket_id}\nWhat's the status of {ticket_id} [now|these days]?\n[check|look up] the status [of|on] {ticket_id}",
        says="""Ticket {ticket_id}, "{title}", is {status}.""",
    ),
    Request(
        t.get_ticket, topics=["chasing"], answer="priority", only={"ticket_id": stale}, when=lambda c: leads(c) and "list_tickets" not in c.done,
        asks="what priority [{ticket_id}|it] [has|is set to|was given]\nthe priority [level |][of|on] {ticket_id}\nWhich priority [is on|did I give] {ticket_id}?\n[check|look up] the priority [of|on] {ticket_id}",
        says="Ticket {ticket_id} [has|is at] {priority} priority.",
    ),
    Request(
        t.get_ticket, topics=["chasing", "reporting"], weight=1.5, answer="assignee", only={"ticket_id": waiting}, when=leads,
        asks="who [is handling|is assigned to|is working on|is in charge of] [{ticket_id}|it]\nWho's [looking after|responsible for|dealing with] [{ticket_id}|it]?\nthe name of [the person|whoever is] assigned to {ticket_id}\nterse: Assignee on {ticket_id}?",
        again="[And|What about|How about] {ticket_id}?",
        says="{assignee} is [handling|assigned to] ticket {ticket_id}.",
    ),
    Request(
        t.get_ticket, topics=["chasing"], weight=0.7, answer="opened_on", only={"ticket_id": stale}, when=leads,
        asks="[what|which] date I [filed|raised|submitted] {ticket_id}\nOn what date did I [file|open|put in] [{ticket_id}|it]?\nthe date [on which |]{ticket_id} was [filed|created]\n[look up|check] the filing date of {ticket_id}",
        says="You [filed|opened] ticket {ticket_id} on {opened_on}.",
    ),
    Request(
        t.get_ticket, topics=["chasing"], weight=1.5, shows="comments.text", when=leads, only={"ticket_id": lambda c, ticket: stale(c, ticket) and ticket.comments},
        asks="[read me|show me|pull up] [the|any] comments on [{ticket_id}|it]\nwhat support has [written|said] in the comments on {ticket_id}\nHas anyone commented on [{ticket_id}|it]? [What did they say|Can I see]?\nthe comment [thread|history] [on|of] {ticket_id}",
        each='{author} wrote "{text}"', says="On ticket {ticket_id}, {comments}.",
    ),
    Request(
        t.get_ticket, topics=["tidying"], shows="description", when=leads, only={"ticket_id": stale},
        asks="[read me|read back|show me] the description [of|on] {ticket_id}\nwhat I [wrote|put] in the description of {ticket_id}\nHow did I describe the problem in [{ticket_id}|it]?\nthe [full|original] description of {ticket_id}",
        says='[You wrote|The description reads]: "{description}"',
    ),
    Request(
        t.get_ticket, topics=["tidying"], weight=1.2, shows="resolution", when=leads, only={"ticket_id": lambda c, ticket: untouched(c, ticket) and ticket.resolution},
        asks="what [fix|resolution] was [recorded|logged] [on|for] [{ticket_id}|it]\nWhat was the [fix|solution] [on|for] {ticket_id}[| in the end]?\nthe resolution [note|text] [on|from] {ticket_id}\n[read me|show me] the resolution on {ticket_id}",
        says='[The resolution reads|The recorded fix is]: "{resolution}"',
    ),
    Request(
        t.edit_ticket_title, topics=["tidying", "reporting"], when=leads, reverses=["create_ticket"], draw={"title": better_title},
        only={"ticket_id": lambda c, ticket: stale(c, ticket) or (new(c, ticket) and c.done[-1] == "create_ticket")},
        asks="""
            [rename|retitle] [{ticket_id}|it] [to|as] {title}
            [change|update|switch] the title [of|on] {ticket_id} to {title}
            give [{ticket_id}|it] the [new |]title {title}
            I [don't like|want to reword] the title [of|on] {ticket_id}. [Make it|Change it to] {title}.
        """,
        gaps={"title": "[rename|retitle] {ticket_id} for me\nI've thought of a better title for {ticket_id}. Change it over."},
        says='Ticket {ticket_id} is now [titled|called] "{title}".',
    ),
    Request(
        t.set_ticket_priority, topics=["chasing", "reporting"], weight=2, when=leads, only={"ticket_id": waiting}, draw={"priority": higher},
        why="[I can't wait much longer|I have a deadline coming|My manager told me to push harder|I'm running out of patience].",
        asks=RAISE, gaps=PRIORITY_GAPS, says=PRIORITIZED,
    ),
    Request(
        t.set_ticket_priority, weight=2, when=just_opened, reverses=["create_ticket"], only={"ticket_id": new}, draw={"priority": higher},
        asks=RAISE, gaps=PRIORITY_GAPS, says=PRIORITIZED,
    ),
    Request(
        t.set_ticket_priority, topics=["tidying"], when=leads, only={"ticket_id": stale}, draw={"priority": lower},
        asks="""
            [lower|drop|downgrade] [{ticket_id}|it] to {priority} priority
            [turn|bring|knock] the priority [of|on] {ticket_id} down to {priority}
            There's less of a [rush|hurry] on {ticket_id} now. [Make the priority|Set the priority to] {priority}.
            I can live with {ticket_id} taking longer, so take it down to {priority} priority.
        """,
        gaps=PRIORITY_GAPS, says=PRIORITIZED,
    ),
    Request(
        t.comment_on_ticket, topics=["chasing", "reporting"], weight=2, when=leads,
        only={"ticket_id": lambda c, ticket: (stale if "reopen_ticket" in c.done else waiting)(c, ticket)},
        draw={"text": lambda c: c.text(corpus.CHASERS)}, asks=COMMENT, gaps=COMMENT_GAPS, says=COMMENTED,
        again="[Put|Leave|Add] the same comment on {ticket_id}[| too].",
    ),
    Request(
        t.comment_on_ticket, weight=2, when=lambda c: c.done[-1:] == ["reopen_ticket"], only={"ticket_id": waiting},
        draw={"text": lambda c: c.text(corpus.RELAPSES)}, asks=COMMENT, gaps=COMMENT_GAPS, says=COMMENTED,
    ),
    Request(
        t.comment_on_ticket, weight=2, when=just_opened, only={"ticket_id": new},
        draw={"text": lambda c: c.text(corpus.AFTERTHOUGHTS)}, asks=COMMENT, gaps=COMMENT_GAPS, says=COMMENTED,
    ),
    Request(
        t.resolve_ticket, topics=["tidying"], weight=3, when=leads, only={"ticket_id": stale},
        draw={"resolution": lambda c: c.text(corpus.RESOLUTION, fix=c.text(c.records["ticket_id"].fault.fix))},
        asks="""
            mark [{ticket_id}|it] [as |]resolved, with the [resolution|resolution note] {resolution}
            resolve [{ticket_id}|it] [with the note|and record the fix as|with the explanation] {resolution}
            set {ticket_id} to resolved and [put|enter|log] {resolution} as the resolution
            The problem [in|behind] {ticket_id} is [fixed|sorted out|gone]. Resolve it with {resolution}.
            terse: Resolve {ticket_id}: {resolution}.
        """,
        why="[Good news for once|Something finally got fixed|I have one less problem than yesterday].",
        gaps={"resolution": "mark {ticket_id} as resolved, with a note on how it was fixed\nThe problem in {ticket_id} is fixed. Resolve it and record what did the trick."},
        says="Ticket {ticket_id} is [marked as resolved|now resolved], with your note on the fix.",
    ),
    Request(
        t.close_ticket, topics=["tidying"], weight=2.5, when=leads, dismisses=True, only={"ticket_id": lambda c, ticket: ticket.status == "resolved"},
        asks="""
            close [{ticket_id}|it][| for good| out| for me]
            mark [{ticket_id}|it] [as |]closed
            [move|switch] {ticket_id} to closed
            The fix [on|for] {ticket_id} [has held|is holding up|worked], so close it.
        """,
        again="[Close {ticket_id} too|Same for {ticket_id}|Do the same with {ticket_id}].",
        gaps={"ticket_id": "close one of my [support |help desk |]tickets"},
        says=CLOSED,
    ),
    Request(
        t.close_ticket, topics=["tidying"], weight=0.6, when=leads, dismisses=True, only={"ticket_id": stale},
        asks="""
            I [no longer need|don't need any more] help with {ticket_id}. [Just close it|Close it].
            I'm [giving up on|withdrawing|dropping] {ticket_id}, so close it.
            close [{ticket_id}|it] [without a resolution|unresolved|even though it was never fixed]
        """,
        says=CLOSED,
    ),
    Request(
        t.close_ticket, weight=0.5, when=just_opened, reverses=["create_ticket"], dismisses=True, only={"ticket_id": new},
        asks="""
            I'll [sort it out|look into it|deal with it] myself, so close {ticket_id}.
            I'd rather [phone|call] [them|support] instead. Close {ticket_id}.
            I don't want to bother support with this [yet|after all]. Close {ticket_id}.
        """,
        says=CLOSED,
    ),
    Request(
        t.reopen_ticket, topics=["chasing", "reporting"], weight=1.5, when=leads, only={"ticket_id": lambda c, ticket: ticket.status != "open" and untouched(c, ticket)},
        asks="""
            reopen [{ticket_id}|it][| for me]
            The fix [on|for] {ticket_id} [didn't hold|didn't last|hasn't helped], so reopen it.
            [set|put|switch] {ticket_id} back to open
            The [problem|trouble|fault] [in|from] {ticket_id} [is back|has returned|never really went away]. Reopen it.
            [Support|The help desk] gave up on {ticket_id} too [soon|early], so open it again.
        """,
        gaps={"ticket_id": "reopen one of my [old|earlier|past] tickets"},
        says="""Ticket {ticket_id}, "{title}", is [open again|reopened].""",
    ),
)  # fmt: skip
