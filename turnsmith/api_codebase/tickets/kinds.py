"""What the values at a support desk mean, and how people speak of them."""

from datetime import date
from typing import Annotated, Literal

from turnsmith.kit import Choice, Day, Entity, Find, Kind, Text

ABOUT = {"keyword": "subject"}

TICKET = Entity(
    "ticket",
    "The number of a support ticket.",
    key="ticket_id",
    records=lambda state: state.tickets,
    known=0.12,
    say="ticket [#|number |]{}",
    aliases=["title"],
    found=[
        Find("search_tickets", "[the|my] {subject} ticket", args=ABOUT),
        Find("search_tickets", "[the|my] ticket about the {subject}", args=ABOUT),
        Find("search_tickets", "[the|my] {status} {subject} ticket", args=ABOUT),
        Find("search_tickets", "the {subject} ticket I [filed|raised|submitted] {opened_on}", args=ABOUT),
        Find("search_tickets", "my [latest|most recent] {subject} ticket", args=ABOUT, highest="opened_on"),
        Find("list_tickets", "my [oldest|earliest] {status} ticket", lowest="opened_on"),
        Find("list_tickets", "the ticket [titled|called] {title}"),
        Find("list_tickets", "the {title} one", listed=True),
        Find("list_tickets", "the {priority}-priority one", listed=True),
        Find("search_tickets", "the {status} one", listed=True),
    ],
    question="Which ticket do you mean?",
    called=["ticket", "which"],
)
TITLE = Text(
    "ticket title",
    "A short title, in the user's exact words.",
    question="What should the title be?",
    called=["title", "call", "name", "subject", "head"],
)
DETAILS = Text(
    "ticket description",
    "The details, in the user's exact words.",
    question="What should the description say?",
    called=["descri", "detail", "say", "text", "word"],
)
REMARK = Text(
    "ticket comment",
    "The user's exact words.",
    question="What should the comment say?",
    called=["say", "comment", "text", "word", "note", "write"],
)
RESOLUTION = Text(
    "resolution",
    "How the problem was solved, in the user's exact words.",
    question="What should I record as the resolution?",
    called=["resolution", "how", "fix", "solution", "note", "say"],
)
PRIORITY = Choice(
    "priority",
    options={"low": "low", "normal": "normal", "high": "high", "urgent": "urgent"},
    question="Which priority should it have: low, normal, high or urgent?",
    called=["priorit", "level", "urgen"],
)
STATUS = Choice("ticket status", options={"open": "open", "resolved": "resolved", "closed": "closed"})

TicketId = Annotated[int, TICKET]
Title = Annotated[str, TITLE]
Details = Annotated[str, DETAILS]
Remark = Annotated[str, REMARK]
Resolution = Annotated[str, RESOLUTION]
Priority = Annotated[Literal["low", "normal", "high", "urgent"], PRIORITY]
Status = Annotated[Literal["open", "resolved", "closed"], STATUS]
Keyword = Annotated[str, Kind("keyword", "A word or phrase; case is ignored.")]
When = Annotated[date, Day("date")]
Username = Annotated[str, Kind("username", draw=lambda c: c.state.username)]
Password = Annotated[str, Kind("password", draw=lambda c: c.state.password, say='"{}"')]
