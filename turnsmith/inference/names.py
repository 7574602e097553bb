"""The English in an identifier."""

import re
from functools import cache

from inflection import pluralize, singularize, underscore


def vocabulary(text: str) -> frozenset[str]:
    """A set of words, from one string."""
    return frozenset(text.split())


KEY_WORDS = vocabulary("id uuid guid gid sid uid number no code key sku isbn ref reference")
PEOPLE = vocabulary(
    """user customer patient member employee contact author person student guest owner doctor dentist teacher client
    driver artist assignee manager passenger player recipient sender buyer seller tenant vet instructor coach admin
    subscriber candidate applicant attendee volunteer worker technician mechanic borrower reader director lead nurse
    stylist trainer courier host gardener keeper landlord chef donor pilot traveler traveller rider supervisor"""
)
ROLES = {
    "create": vocabulary("create add new insert register post book schedule place open make submit enroll log"),
    "get": vocabulary("get read retrieve fetch show return view describe load look lookup"),
    "list": vocabulary("list search find query browse"),
    "update": vocabulary("update edit modify change set patch put replace rename"),
    "delete": vocabulary("delete remove destroy cancel"),
}
_ADJECTIVE = r"[a-z]+(ed|en|ble|ive)|public|private|done|complete|paid|read|urgent|primary|favou?rite|default|sold"
_CAPITALS = vocabulary("id url uri ip api vat sku isbn uuid sms dns ssh ssl http html pdf iban")


@cache
def words(name: str) -> tuple[str, ...]:
    """The words of a name in any case: `petId`, `pet_id` and `pet-id` are all pet, id."""
    return tuple(re.findall(r"[^\W_]+", underscore(re.sub(r"IDs\b", "Ids", name)))) or ("value",)


def spoken(name: str) -> str:
    """A name as it is said. `due_on` is a due date."""
    *first, last = words(name)
    said = (*first, {"on": "date", "at": "time"}.get(last, last) if first else last)
    return " ".join(word.upper() if word in _CAPITALS else word for word in said)


@cache
def singular(word: str) -> str:
    """One of a thing. A word that only looks like a plural is left alone."""
    return word if word.endswith(("ss", "us", "is", "data", "media")) else singularize(word) or word


def plural(noun: str) -> str:
    """Several of a thing."""
    return pluralize(noun)


def article(noun: str) -> str:
    """The noun after "a" or "an"."""
    return f"{'an' if re.match(r'(?!us[eu]|uni)[aeiouAEIOU]', noun) else 'a'} {noun}"


def base_form(verb: str) -> str:
    """The imperative of "creates", "searches" or "applies"."""
    return re.sub(
        r"(?<=[^aeiou])ies$", "y", re.sub(r"(?:(?<=ch|sh|ss)|(?<=x))es$|(?<![su])(?<![^aeiou]ie)s$", "", verb)
    )


def role_of(verb: str) -> str:
    """Which of create, get, list, update and delete a verb means, if any."""
    return next((role for role, verbs in ROLES.items() if verb in verbs or base_form(verb) in verbs), "")


def adjective(name: str) -> str:
    """What a thing is when a flag of this name is set, such as "archived" for `is_archived`; or "" for a feature."""
    said = words(name)
    plain = said[1:] if said[0] == "is" else said if re.fullmatch(_ADJECTIVE, "_".join(said)) else ()
    return " ".join(plain)
