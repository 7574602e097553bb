"""The chat's tools."""

from turnsmith.api_codebase.messaging import kinds as k
from turnsmith.api_codebase.messaging.state import Chat, Contact, Message, recipe
from turnsmith.kit import Condition, Domain, Record, Refusal, new_code, new_number

domain = Domain("messaging", Chat, recipe, primary=False)
SIGNED_IN = Condition(
    "signed in to chat",
    lambda state: state.signed_in,
    "The user must be signed in to chat.",
    done="I signed you in to chat[ first|].",
)


class Session(Record):
    signed_in: bool


class Contacts(Record):
    contacts: list[Contact]


class Messages(Record):
    messages: list[Message]


class Deleted(Record):
    deleted: k.MessageId
    contact_name: str


class Counts(Record):
    sent: int
    received: int
    unread: int


@domain.tool("session", gives=[SIGNED_IN])
def chat_sign_in(state: Chat, handle: k.Handle) -> Session:
    """Sign in to the workplace chat."""
    if handle.removeprefix("@").lower() != state.handle:
        raise Refusal(f"There is no account with the handle {handle!r} on this device.")
    state.signed_in = True
    return Session(signed_in=True)


@domain.tool("read")
def chat_session(state: Chat) -> Session:
    """Tell whether the user is signed in to the workplace chat."""
    return Session(signed_in=state.signed_in)


@domain.tool("read")
def list_contacts(state: Chat, team: k.Team | None = None) -> Contacts:
    """List the user's chat contacts, either all of them or those in one team."""
    return Contacts(contacts=[contact for contact in state.contacts if team in (None, contact.team)])


@domain.tool("read")
def find_contact(state: Chat, name: k.Name) -> Contacts:
    """Find the chat contacts whose names contain some text, with their ids and teams."""
    found = [contact for contact in state.contacts if name.strip().casefold() in contact.name.casefold()]
    if not found:
        raise Refusal(f"No contact has {name!r} in their name.")
    return Contacts(contacts=found)


@domain.tool("write", needs=[SIGNED_IN], creates=True)
def add_contact(state: Chat, name: k.Name, team: k.Team) -> Contact:
    """Add a person to the chat contacts."""
    if not name.strip():
        raise Refusal("The name is empty.")
    if any(contact.name.casefold() == name.casefold() for contact in state.contacts):
        raise Refusal(f"{name} is a contact already.")
    taken = {contact.contact_id for contact in state.contacts}
    state.contacts.append(Contact(contact_id=new_code("U", taken, name, digits=4), name=name, team=team))
    return state.contacts[-1]


@domain.tool("write", needs=[SIGNED_IN], creates=True, outward=True)
def send_message(state: Chat, contact_id: k.ContactId, text: k.Words) -> Message:
    """Send a chat message to a contact."""
    contact = _contact(state, contact_id)
    if not text.strip():
        raise Refusal("The message is empty.")
    message = Message(
        message_id=new_number({message.message_id for message in state.messages}, contact.contact_id, text),
        direction="sent",
        contact_id=contact.contact_id,
        contact_name=contact.name,
        text=text,
        sent_on=state.today,
    )
    state.messages.append(message)
    return message


@domain.tool("write", needs=[SIGNED_IN])
def delete_message(state: Chat, message_id: k.MessageId) -> Deleted:
    """Delete a message that the user sent. Received messages cannot be deleted."""
    message = _message(state, message_id)
    if message.direction != "sent":
        raise Refusal("Only the sender can delete a message.")
    state.messages.remove(message)
    return Deleted(deleted=message_id, contact_name=message.contact_name)


@domain.tool("write", needs=[SIGNED_IN])
def mark_as_read(state: Chat, message_id: k.MessageId) -> Message:
    """Mark an unread message as read."""
    message = _message(state, message_id)
    if not message.unread:
        raise Refusal(f"Message {message_id} is not unread.")
    message.unread = False
    return message


@domain.tool("read", needs=[SIGNED_IN])
def get_inbox(state: Chat) -> Messages:
    """List the messages that the user has received. This does not mark them as read."""
    return Messages(messages=[message for message in state.messages if message.direction == "received"])


@domain.tool("read", needs=[SIGNED_IN])
def list_sent_messages(state: Chat) -> Messages:
    """List the messages that the user has sent."""
    return Messages(messages=[message for message in state.messages if message.direction == "sent"])


@domain.tool("read", needs=[SIGNED_IN])
def get_conversation(state: Chat, contact_id: k.ContactId) -> Messages:
    """List the messages to and from one contact, oldest first."""
    contact = _contact(state, contact_id)
    return Messages(messages=[message for message in state.messages if message.contact_id == contact.contact_id])


@domain.tool("read", needs=[SIGNED_IN])
def search_messages(state: Chat, keyword: k.Keyword) -> Messages:
    """Find the sent and received messages that contain a keyword."""
    return Messages(messages=[message for message in state.messages if keyword.casefold() in message.text.casefold()])


@domain.tool("read", needs=[SIGNED_IN])
def get_message_counts(state: Chat) -> Counts:
    """Count the user's sent, received and unread messages."""
    sent = sum(message.direction == "sent" for message in state.messages)
    return Counts(sent=sent, received=len(state.messages) - sent, unread=sum(m.unread for m in state.messages))


def _contact(state: Chat, contact_id: str) -> Contact:
    for contact in state.contacts:
        if contact.contact_id == contact_id.upper():
            return contact
    raise Refusal(f"No contact has the id {contact_id!r}.")


def _message(state: Chat, message_id: int) -> Message:
    for message in state.messages:
        if message.message_id == message_id:
            return message
    raise Refusal(f"There is no message {message_id}.")
