"""The account plugin: sessions, the user's own details, and the directory of users."""

import re

from turnsmith.api_codebase.assistant import kinds as k
from turnsmith.api_codebase.assistant.state import Organizer, Person, Verification
from turnsmith.api_codebase.assistant.tools.base import SIGNED_IN, domain, filled, person
from turnsmith.kit import Condition, Record, Refusal, new_number

CODE_SENT = Condition("verification code sent", lambda state: bool(state.codes), "A code must have been sent first.")


class Session(Record):
    signed_in: bool


class Details(Record):
    username: str
    email: str
    phone: str


class Outcome(Record):
    status: str


class Match(Record):
    address: k.Address
    name: str
    job: str | None


class Matches(Record):
    matches: list[Match]


@domain.tool("session", gives=[SIGNED_IN])
def assistant_sign_in(state: Organizer, username: k.Username, password: k.Password) -> Session:
    """Sign in to the assistant account. Only the owner of this device can sign in on it."""
    if not _is_owner(state, username) or password != state.account.password:
        raise Refusal("Wrong username or password.")
    state.signed_in = True
    return Session(signed_in=True)


@domain.tool("session", needs=[SIGNED_IN])
def assistant_sign_out(state: Organizer) -> Session:
    """Sign out of the assistant account."""
    state.signed_in = False
    return Session(signed_in=False)


@domain.tool("read")
def assistant_session(state: Organizer) -> Session:
    """Tell whether the user is signed in to their assistant account."""
    return Session(signed_in=state.signed_in)


@domain.tool("read", needs=[SIGNED_IN])
def get_assistant_account(state: Organizer) -> Details:
    """Get the username, email address and phone number on the user's account."""
    return Details.model_validate(state.account, from_attributes=True)


@domain.tool("write", needs=[SIGNED_IN])
def update_account_email(state: Organizer, email: k.Mailbox) -> Details:
    """Change the email address on the user's account to one that no account has."""
    state.account.email = _unused(state, email)
    return get_assistant_account(state)


@domain.tool("write", needs=[SIGNED_IN])
def update_account_phone(state: Organizer, phone: k.Phone) -> Details:
    """Change the phone number on the user's account."""
    digits = re.sub(r"[\s().+-]", "", phone)
    if not (match := re.fullmatch(r"1?([0-9]{3})([0-9]{3})([0-9]{4})", digits)):
        raise Refusal("A phone number has ten digits.")
    state.account.phone = "-".join(match.groups())
    return get_assistant_account(state)


@domain.tool("write", needs=[SIGNED_IN], substitutes=["reset_account_password"])
def change_account_password(state: Organizer, password: k.Password, new_password: k.NewPassword) -> Outcome:
    """Change the user's password, given the current one. The new one must differ from it."""
    _confirm(state, password)
    _set_password(state, new_password)
    return Outcome(status="password changed")


@domain.tool("write", gives=[CODE_SENT], outward=True)
def send_verification_code(state: Organizer, username: k.Username) -> Outcome:
    """Text a password-reset code to the phone on an account. It needs no sign-in, and only the user sees the code."""
    if not _is_owner(state, username):
        raise Refusal(f"This device has no account named {username!r}.")
    state.codes = [Verification(code=str(new_number((), state.account.password, state.today, digits=6)))]
    return Outcome(status="code sent")


@domain.tool("write", needs=[CODE_SENT])
def reset_account_password(state: Organizer, code: k.Code, new_password: k.NewPassword) -> Outcome:
    """Replace a forgotten password with a different one, using up a verification code. It signs nobody in or out."""
    if code.strip() != state.codes[0].code:
        raise Refusal("Wrong verification code.")
    _set_password(state, new_password)
    state.codes = []
    return Outcome(status="password reset")


@domain.tool("read", needs=[SIGNED_IN])
def look_up_user(state: Organizer, name: str) -> Matches:
    """Find the email addresses and jobs of people in the user directory, for email and calendar invitations.

    Args:
        name: A person's name, or part of it.
    """
    found = [known for known in state.people if filled(name, "name").casefold() in known.name.casefold()]
    if not found:
        raise Refusal(f"Nobody in the directory is called {name!r}.")
    return Matches(matches=[Match.model_validate(known, from_attributes=True) for known in found])


@domain.tool("read", needs=[SIGNED_IN])
def get_directory_entry(state: Organizer, address: k.Address) -> Person:
    """Get another user's name, job and phone number."""
    return person(state, address)


@domain.tool("write", creates=True, outward=True)
def register_user(state: Organizer, name: str, email: k.Mailbox, password: k.NewPassword) -> Match:
    """Open an assistant account for someone, under an email address that no account has, and list them in the
    directory. It needs no sign-in and leaves the session as it is.

    Args:
        name: The person's full name.
    """
    new = Person(address=_unused(state, email), name=filled(name, "name"))
    state.registered[new.address] = _strong(password)
    state.people.append(new)
    return Match.model_validate(new, from_attributes=True)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def delete_assistant_account(state: Organizer, password: k.Password) -> Outcome:
    """Delete the user's account for good, with its alarms, events, inbox and reminders, and sign out."""
    _confirm(state, password)
    state.account.deleted, state.signed_in = True, False
    state.alarms, state.events, state.inbox, state.reminders, state.codes = [], [], [], [], []
    return Outcome(status="account deleted")


def _is_owner(state: Organizer, username: str) -> bool:
    return not state.account.deleted and username.strip().lower() == state.account.username


def _confirm(state: Organizer, password: str) -> None:
    if password != state.account.password:
        raise Refusal("Wrong password.")


def _strong(password: str) -> str:
    if len(password) < 8:
        raise Refusal("A password has at least 8 characters.")
    return password


def _set_password(state: Organizer, password: str) -> None:
    if password == state.account.password:
        raise Refusal("The new password is the same as the old one.")
    state.account.password = _strong(password)


def _unused(state: Organizer, email: str) -> str:
    email = email.strip().lower()
    if not re.fullmatch(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+", email):
        raise Refusal(f"{email!r} is not an email address.")
    if email in (state.account.email, *(known.address for known in state.people)):
        raise Refusal(f"An account has the address {email} already.")
    return email
