"""The domain, and the rules that its plugins share."""

from datetime import date

from turnsmith.api_codebase.assistant.state import Organizer, Person, grow, recipe
from turnsmith.kit import Condition, Domain, Haystack, Refusal

domain = Domain(
    "assistant",
    Organizer,
    recipe,
    rules="Personal assistant: email and its user directory are separate from chat and its contacts. Use email only when the user speaks of email.",  # noqa: E501
    works_with=["messaging"],
    haystack=Haystack("list_emails", grow),
)
SIGNED_IN = Condition(
    "signed in to the assistant",
    lambda state: state.signed_in,
    "The user must be signed in to their assistant account.",
    done="[I signed you in first|You're signed in now].",
)


def filled(text: str, name: str) -> str:
    """Text that must not be blank."""
    if not text.strip():
        raise Refusal(f"The {name} cannot be blank.")
    return text.strip()


def not_past(state: Organizer, day: date) -> None:
    if day < state.today:
        raise Refusal(f"{day} is in the past.")


def person(state: Organizer, address: str) -> Person:
    for known in state.people:
        if known.address == address.strip().lower():
            return known
    raise Refusal(f"Nobody in the directory has the address {address!r}.")
