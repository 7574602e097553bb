"""What the values in a chat mean, and how people speak of them."""

from datetime import date
from typing import Annotated, Literal

from turnsmith.kit import Choice, Day, Entity, Find, Kind, Text

CONTACT = Entity(
    "contact",
    "The id of a contact, such as U4821.",
    key="contact_id",
    records=lambda state: state.contacts,
    known=0.02,
    say="[contact|user] {}",
    aliases=["name"],
    recalled="them",
    earlier="",
    found=[
        Find("find_contact", "{name}"),
        Find("find_contact", "{first_name}", args={"name": "first_name"}),
        Find("find_contact", "{first_name} [in|from|over in] {team}", args={"name": "first_name"}),
    ],
    question="Who [should it go to|is it for]?",
    called=["who", "recipient", "contact", "person", "colleague", "name"],
)
MESSAGE = Entity(
    "message",
    "The id of a message.",
    key="message_id",
    records=lambda state: state.messages,
    known=0.04,
    say="message [#|number |]{}",
    found=[
        Find(
            "list_sent_messages",
            "[my last|my latest|my most recent] message to {contact_name}",
            highest="sent_on",
            where={"direction": "sent"},
        ),
        Find("list_sent_messages", "the message I sent {contact_name} {sent_on}", where={"direction": "sent"}),
        Find("list_sent_messages", "the one to {contact_name}", where={"direction": "sent"}, listed=True),
        Find(
            "get_inbox",
            "the [latest|newest|most recent] message from {contact_name}",
            highest="sent_on",
            where={"direction": "received"},
        ),
        Find("get_inbox", "the message {contact_name} sent me {sent_on}", where={"direction": "received"}),
        Find("get_inbox", "the one from {contact_name}", where={"direction": "received"}, listed=True),
    ],
    question="Which message do you mean?",
    called=["message", "which"],
)
TEXT = Text(
    "message text",
    "The text of the message.",
    question="What should the message say?",
    called=["say", "text", "word", "content", "message", "tell"],
)
TEAM = Choice(
    "team",
    options={
        "accounts": "accounts",
        "legal": "legal",
        "sales": "sales",
        "design": "design",
        "support": "support",
        "operations": "[operations|ops]",
    },
    question="Which team are they in?",
    called=["team", "department"],
)

ContactId = Annotated[str, CONTACT]
MessageId = Annotated[int, MESSAGE]
Words = Annotated[str, TEXT]
Team = Annotated[Literal["accounts", "legal", "sales", "design", "support", "operations"], TEAM]
Name = Annotated[str, Kind("name", "A person's name.")]
Keyword = Annotated[str, Kind("keyword", "A word or phrase; case is ignored.", say='"{}"')]
When = Annotated[date, Day("date")]
Handle = Annotated[str, Kind("handle", "The user's own chat handle.", draw=lambda c: c.state.handle)]
