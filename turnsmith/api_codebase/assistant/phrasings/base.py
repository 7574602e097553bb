"""The purposes for which people turn to the assistant, across its plugins."""

from collections.abc import Callable

from turnsmith.api_codebase.assistant.state import Organizer
from turnsmith.api_codebase.assistant.tools import domain
from turnsmith.kit import Draw, Request, before

Context = Draw[Organizer]


def _in_good_standing(when: Callable[[Context], object] | None) -> Callable[[Context], object]:
    return lambda c: not (c.state.codes or c.state.account.deleted) and (not when or when(c))


def add(*requests: Request[Organizer]) -> None:
    """Declare requests that nobody would make halfway through a password reset, or with a deleted account."""
    for request in requests:
        request.when = _in_good_standing(request.when)
    domain.add(*requests)


def fresh(c: Context, *tools: str) -> bool:
    """Whether the user has asked for none of these tools yet."""
    return before(*tools)(c)


domain.topic(
    "schedule",
    """
    My [calendar|schedule|diary] [is a mess|has got away from me|needs some attention|is filling up fast|looks like a jigsaw].
    I'm [sorting out|planning|mapping out|trying to get ahead of] [the next two weeks|my upcoming meetings|the days ahead|my work commitments].
    [My manager|A client|Our team lead|The director|My business partner] [keeps changing plans|has reshuffled our priorities|wants to know my availability].
    I [missed|forgot|turned up late to|slept through] [a meeting|an appointment|a client call] last [week|month], and [it can't happen again|I'm determined to get organized|I'm still embarrassed].
    I'm just back from [vacation|a conference|sick leave|a site visit|jury duty] and [need to get my bearings|have lost track of my schedule|have no idea what's coming up].
    """,
)
domain.topic(
    "mail",
    """
    I'm [catching up on|working through|wading through|finally facing] my [email|mail backlog|correspondence].
    I've been [on the road|in workshops|off sick|stuck on calls|away from my desk] [all week|for days|since yesterday] and [my email has piled up|I'm behind on email].
    I have [ten minutes|a short gap|a quiet moment|half an hour] before [my train|boarding|the next call|my shift], so it's email time.
    [My laptop died|I left my glasses at home|My wrist is in a splint|I'm cooking with both hands full], so [I need help with my email|you're my secretary today].
    [People are|Half the office is|A few colleagues are] [waiting to hear from me|chasing me by email|expecting emails from me].
    """,
)
domain.topic(
    "routine",
    """
    I'm trying to [build a better routine|get my days in order|stop forgetting things|be more organized at home].
    [A new job|The new school term|My partner's new shift|Moving house|The new puppy] has [upended|scrambled|completely changed] [my routine|our days|my habits].
    I'm [tidying up|going over|rethinking|sorting through] my alarms and [reminders|to-dos|chores].
    [Little things|Errands|Household jobs|Small chores] keep [slipping my mind|piling up|falling through the cracks] [lately|these days|this month].
    My [doctor|sister|roommate|coach] [says|insists|thinks] I need [more structure|a steadier routine|to write things down].
    """,
)
domain.topic(
    "outing",
    """
    I'm [hoping|itching|planning] to [get outdoors|spend some time outside|get some fresh air] [soon|in the next week or two|for once].
    [My cousins|Some old friends|The kids|My in-laws|A few coworkers] [want to do something outdoors|are angling for a day out|have been talking about a trip].
    I've been [put in charge of|talked into organizing|asked to plan] [a day out|our next outing|something outdoors].
    [Our last outing|Last year's picnic|My last camping trip] [was a washout|got rained out|ended in a downpour], so I'm [planning ahead|being careful] this time.
    I can't decide whether to [stay local or travel|go away or stay home] [on my days off|for my time off|for a short break].
    """,
)
domain.topic(
    "account",
    """
    I'm [doing some housekeeping on|going over|sorting out|reviewing] my assistant account.
    I'm [working through|halfway down|starting on] a list of [account chores|digital admin|online loose ends].
    [It's been ages|It must be years|It's been a while] since I [looked at|checked|touched] my account settings.
    [My niece|Our IT person|A friend|My son] [told me|nagged me|reminded me] to [review|go through|look over] my online accounts.
    I've [set aside|got|found] [an hour|a few minutes|a quiet moment] for [account admin|some overdue admin|the boring account stuff].
    """,
)
domain.topic(
    "leaving",
    """
    I'm [thinking of|toying with|leaning toward] [closing|giving up|retiring] my assistant account, so I'm [seeing what's in it|taking stock first|tying up loose ends].
    I [may|might] be [switching to another app|going back to a paper planner|moving to my company's system] [soon|next month|before long].
    I'm [copying|moving|transferring] [my things|the essentials|what matters] [out of this account|into a notebook|over to a new organizer].
    I'm [cutting down on|doing a cull of|taking a hard look at] my [apps|online accounts|subscriptions], and [this one is next|it's this one's turn].
    [Before I decide whether to keep this account|While I still have this account], I [have a few things to check|want to clear up a few things].
    """,
)
