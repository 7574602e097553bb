"""The email plugin."""

from collections.abc import Iterable

from turnsmith.api_codebase.assistant import kinds as k
from turnsmith.api_codebase.assistant.state import Email, Organizer, Sent
from turnsmith.api_codebase.assistant.tools.base import SIGNED_IN, domain, filled, person
from turnsmith.kit import Record, Refusal


class EmailRow(Record):
    email_id: k.EmailId
    sender: str
    subject: str
    received_on: k.Dated


class Emails(Record):
    emails: list[EmailRow]


class Receipt(Record):
    recipient: str
    subject: str


@domain.tool("read", needs=[SIGNED_IN], substitutes=["search_emails"])
def list_emails(state: Organizer) -> Emails:
    """List every email in the inbox, in brief."""
    return _rows(state.inbox)


@domain.tool("read", needs=[SIGNED_IN], substitutes=["list_emails"])
def search_emails(state: Organizer, text: str) -> Emails:
    """Find the emails in the inbox whose sender, subject or body contains some text, in brief.

    Args:
        text: A word or phrase; case is ignored.
    """
    text = filled(text, "text").casefold()
    return _rows(email for email in state.inbox if text in f"{email.sender}\n{email.subject}\n{email.body}".casefold())


@domain.tool("read", needs=[SIGNED_IN])
def read_email(state: Organizer, email_id: k.EmailId) -> Email:
    """Get the whole of an email."""
    for email in state.inbox:
        if email.email_id == email_id:
            return email
    raise Refusal(f"There is no email {email_id}.")


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def send_email(state: Organizer, address: k.Address, subject: k.Subject, body: k.Body) -> Receipt:
    """Send a new email to someone in the user directory."""
    to = person(state, address)
    return _send(state, to.name, to.address, filled(subject, "subject"), body)


@domain.tool("write", needs=[SIGNED_IN], outward=True, substitutes=["send_email"])
def reply_to_email(state: Organizer, email_id: k.EmailId, body: k.Body) -> Receipt:
    """Reply to the sender of an email."""
    email = read_email(state, email_id)
    return _send(state, email.sender, email.sender_address, f"Re: {email.subject}", body)


@domain.tool("write", needs=[SIGNED_IN], outward=True, substitutes=["send_email"])
def forward_email(state: Organizer, email_id: k.EmailId, address: k.Address) -> Receipt:
    """Forward an email, unchanged, to someone in the user directory."""
    email, to = read_email(state, email_id), person(state, address)
    return _send(state, to.name, to.address, f"Fwd: {email.subject}", email.body)


def _send(state: Organizer, name: str, address: str, subject: str, body: str) -> Receipt:
    state.sent.append(Sent(to=address, subject=subject, body=filled(body, "body")))
    return Receipt(recipient=name, subject=subject)


def _rows(emails: Iterable[Email]) -> Emails:
    return Emails(emails=[EmailRow.model_validate(email, from_attributes=True) for email in emails])
