"""One user's account at a support desk."""

from typing import Annotated, Any

from pydantic import Field

from turnsmith.api_codebase import corpus
from turnsmith.api_codebase.tickets import kinds as k
from turnsmith.api_codebase.tickets.corpus import DESCRIPTION, FAULTS, RESOLUTION, STAFF_NOTES, Fault
from turnsmith.kit import Record, Scene, Session, State


class Comment(Record):
    comment_id: int
    author: str
    text: k.Remark


class Ticket(Record):
    ticket_id: k.TicketId
    title: k.Title
    description: k.Details
    priority: k.Priority
    status: k.Status
    opened_on: k.When
    updated_on: k.When
    assignee: str | None = None
    resolution: k.Resolution = ""
    comments: list[Comment] = Field(default_factory=list)

    @property
    def fault(self) -> Fault | None:
        return next((fault for fault in FAULTS if fault.symptom in self.description), None)

    @property
    def subject(self) -> str | None:
        return fault.subject if (fault := self.fault) else None


class Desk(State):
    username: str
    password: str
    signed_in: Annotated[bool, Session]
    tickets: list[Ticket]


def recipe(c: Scene) -> Desk:
    """Six tickets on four subjects, so that two subjects have a pair. Every status occurs."""
    rng = c.rng
    one, two, three, four = rng.sample([FAULTS[n : n + 2] for n in range(0, len(FAULTS), 2)], 4)
    faults = rng.sample([*one, *two, rng.choice(three), rng.choice(four)], 6)
    statuses: list[Any] = rng.sample(
        ["open", "open", "open", "resolved", "closed", rng.choice(["open", "resolved"])], 6
    )
    staff = [f"{c.fake.first_name()} {c.fake.last_name()}" for _ in range(3)]
    numbers, ages = sorted(rng.sample(range(10_000, 100_000), 6)), sorted(rng.sample(range(2, 28), 6), reverse=True)
    tickets = []
    for number, age, fault, status in zip(numbers, ages, faults, statuses, strict=True):
        ticket = Ticket(
            ticket_id=number,
            title=c.text(fault.title),
            description=c.text(DESCRIPTION, symptom=fault.symptom),
            priority=rng.choice(("low", "low", "normal", "normal", "high", "urgent")),
            status=status,
            opened_on=c.day(-age, -age),
            updated_on=c.day(1 - age, -1),
            assignee=(assignee := rng.choice(staff)),
            resolution="" if status == "open" else c.text(RESOLUTION, fix=c.text(fault.fix)),
        )
        if status == "open" and rng.random() < 0.6:
            ticket.comments.append(
                Comment(comment_id=rng.randint(1000, 9999), author=assignee, text=c.text(STAFF_NOTES))
            )
        tickets.append(ticket)
    username, password = corpus.username(rng, c.user.name), corpus.password(rng)
    return Desk(today=c.today, username=username, password=password, signed_in=rng.random() < 0.8, tickets=tickets)
