"""One user's chat account."""

from typing import Annotated, Literal, get_args

from turnsmith.api_codebase import corpus
from turnsmith.api_codebase.messaging import kinds as k
from turnsmith.kit import Record, Scene, Session, State

SUBJECTS = [
    *("budget", "contract", "invoice", "slides", "agenda", "roadmap", "forecast", "proposal", "timesheet"),
    *("mockups", "handbook", "rota", "survey", "newsletter", "audit", "brochure"),
]
CHATTER = """
    [Could you|Can you|Will you] [look over|send me|sign off on|print] the {subject} [today|by Friday]?
    [Thanks for|Nice work on|Good call on] the {subject}[.|!]
    [I've|We've] [updated|finished|shared|revised] the {subject}. [Have a look.|Comments welcome.]
    [Running late with|Still waiting on|Quick question about] the {subject}[, sorry|, call me|]
    [Shall we|Can we|Want to] go through the {subject} [tomorrow|after standup|over coffee|on Thursday]?
"""


class Contact(Record):
    contact_id: k.ContactId
    name: str
    team: k.Team

    @property
    def first_name(self) -> str:
        return self.name.split()[0]


class Message(Record):
    message_id: k.MessageId
    direction: Literal["sent", "received"]
    contact_id: k.ContactId
    contact_name: str
    text: k.Words
    sent_on: k.When
    unread: bool = False


class Chat(State):
    handle: str
    signed_in: Annotated[bool, Session]
    contacts: list[Contact]
    messages: list[Message]


def recipe(c: Scene) -> Chat:
    """Two pairs of colleagues share a first name, and some have written more than once."""
    rng = c.rng
    one, two, three = (c.fake.first_name() for _ in range(3))
    people = zip(
        rng.sample(range(1000, 10_000), 5),
        (one, one, two, two, three),
        rng.sample(get_args(get_args(k.Team)[0]), 5),
        strict=True,
    )
    contacts = [
        Contact(contact_id=f"U{n}", name=f"{first} {c.fake.last_name()}", team=team) for n, first, team in people
    ]
    rng.shuffle(contacts)
    subjects = rng.sample(SUBJECTS, 3)
    messages = []
    for position, number in enumerate(rng.sample(range(10_000, 100_000), 6)):
        contact, received = rng.choice(contacts[:3]), position % 2 == 0
        message = Message(
            message_id=number,
            direction="received" if received else "sent",
            contact_id=contact.contact_id,
            contact_name=contact.name,
            text=c.text(CHATTER, subject=rng.choice(subjects)),
            sent_on=c.day(2 * position - 12, 2 * position - 11),
            unread=received and rng.random() < 0.6,
        )
        messages.append(message)
    handle = corpus.username(rng, c.user.name)
    return Chat(today=c.today, handle=handle, signed_in=rng.random() < 0.85, contacts=contacts, messages=messages)
