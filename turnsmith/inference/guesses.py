"""Plausible values for a parameter or a field, going by its name, its type and its limits."""

import math
from datetime import date, datetime, time, timedelta
from typing import Any

from turnsmith.core.draw import Draw
from turnsmith.core.kinds import Drawer
from turnsmith.inference import corpus
from turnsmith.inference.members import Member
from turnsmith.inference.names import KEY_WORDS, PEOPLE, singular, vocabulary

MONEY = vocabulary("price amount cost fee total balance salary budget fare deposit rent payment fine charge")
TITLES = vocabulary("name title subject label nickname alias headline caption")
PROSE = vocabulary(
    "description note comment message body text content summary reason bio detail memo remark instruction"
)
RESPELLED = vocabulary("country language locale lang timezone color colour phone mobile telephone fax")
"""What a careful agent would put into a standard form, such as NI for Nicaragua, unless it comes in quotes."""
_PAST = vocabulary("created updated modified joined opened added placed since last issued hired purchased planted")
_ENDS = vocabulary("end ends until to out due return expires expiry expiration finish")


def _slug(c: Draw[Any]) -> str:
    return c.text(corpus.NAMES).lower().replace(" ", "-")


_EXACT: dict[str, Drawer] = {
    name: drawer
    for names, drawer in {
        "firstname givenname forename": lambda c: c.fake.first_name(),
        "lastname surname familyname": lambda c: c.fake.last_name(),
        "fullname": lambda c: f"{c.fake.first_name()} {c.fake.last_name()}",
        "email emailaddress mail": lambda c: c.fake.safe_email(),
        "phone phonenumber mobile telephone fax": lambda c: c.fake.numerify("%##-555-01##"),
        "url uri link website href homepage": lambda c: f"https://example.com/{_slug(c)}",
        "username login handle": lambda c: c.fake.user_name(),
        "password passphrase secret": lambda c: f"{_slug(c).title()}{c.rng.randint(10, 99)}",
        "city town": lambda c: c.fake.city(),
        "country": lambda c: c.fake.country(),
        "countrycode": lambda c: c.fake.country_code(),
        "zip zipcode postcode postalcode": lambda c: c.fake.postcode(),
        "ip ipaddress ipv4": lambda c: f"192.0.2.{c.rng.randint(2, 250)}",
        "address street": lambda c: c.fake.street_address(),
        "company companyname employer": lambda c: f"{c.fake.last_name()} {c.text('[Labs|Group|Supply|Partners]')}",
        "currency currencycode": lambda c: c.text(corpus.CURRENCIES),
        "language locale lang languagecode": lambda c: c.text(corpus.LOCALES),
        "color colour": lambda c: c.fake.safe_color_name(),
        "timezone": lambda c: c.fake.timezone(),
        "domain hostname domainname": lambda c: f"{_slug(c)}.example.com",
        "slug": _slug,
        "filename path": lambda c: f"{_slug(c)}.{c.text('[pdf|csv|txt]')}",
        "version": lambda c: c.fake.numerify("%.#.#"),
        "time": lambda c: c.text(corpus.TIMES),
    }.items()
    for name in names.split()
}
_RANGES = {
    name: bounds
    for names, bounds in {
        "age": (18, 80),
        "year": (1995, 2025),
        "rating star priority level": (1, 5),
        "quantity count qty seat guest night copy day week month hour ticket unit limit size capacity": (2, 12),
        "minute duration second timeout interval percent percentage score weight height width length": (5, 90),
        "temperature": (16, 26),
        "port": (1024, 9000),
    }.items()
    for name in names.split()
}


def head(field: Member) -> str:
    """The word that says what it is: "tag" in `extra_tags`, and "address" in `address1`."""
    named = [word.rstrip("0123456789") for word in field.words if not word.isdigit()]
    return singular(named[-1]) if named else ""


def exact_text(field: Member, owner: str) -> Drawer | None:
    """A drawer of text that people give without quotes, and that must be copied as it is: an address, a person."""
    last, whole = head(field), "".join(field.words[-2:])
    if field.format == "date-time" or (last in ("at", "timestamp", "datetime") and len(field.name) > 2):
        return lambda c: f"{day(c, field)}T{c.text(corpus.TIMES)}:00Z"
    if field.format == "date" or last in ("date", "birthday"):
        return lambda c: str(day(c, field))
    whose = field.words[-2] if field.words[1:] else owner.rpartition(" ")[2]
    person = (last in PEOPLE and not field.is_list) or (last == "name" and (whose in PEOPLE or whose == "full"))
    if found := _EXACT.get(field.format) or _EXACT.get(whole) or _EXACT.get("fullname" if person else last):
        return found
    if last in KEY_WORDS or last == "token":
        return lambda c: c.fake.bothify("??-%###", letters="BCDFGHKMNPRSTVWX")
    return None


def free_text(field: Member) -> Drawer | None:
    """A drawer of text that people dictate."""
    last = head(field)
    block = corpus.NAMES if last in TITLES else corpus.SENTENCES if last in PROSE else ""
    block = corpus.TAGS if last in ("tag", "category", "keyword") or (last == "label" and field.is_list) else block
    return (lambda c: c.text(block)) if block else None


def within_limits(field: Member, *drawers: Drawer) -> Drawer:
    """The first text from the drawers that the field allows."""
    if not field.limits:
        return drawers[0]
    return lambda c: next((text for drawer in drawers for _ in range(3) if field.allows(text := drawer(c))), None)


def is_known_number(field: Member) -> bool:
    """Whether there is any reason to think that a drawn number suits it."""
    known = bool(field.examples) or head(field) in MONEY or head(field) in _RANGES or len(field.limits) > 1
    return known and head(field) not in KEY_WORDS


def number(field: Member) -> Drawer:
    """A drawer of numbers in the range that the name or an example suggests, or else in the field's own."""
    limits, example = dict(field.limits), next((value for value in field.examples if 1 < value < 1e9), 0)
    usual = (100, 999) if head(field) in KEY_WORDS else (10, 400) if head(field) in MONEY else (2, 20)
    low, high = (example // 2, example * 2) if example else _RANGES.get(head(field), usual)
    least = math.floor(limits["gt"]) + 1 if "gt" in limits else math.ceil(limits.get("ge", -(2**53)))
    most = math.ceil(limits["lt"]) - 1 if "lt" in limits else math.floor(limits.get("le", 2**53))
    if field.type is not int and most - least < 2:
        floor, ceiling = (float(limits.get(a, limits.get(b, 0))) for a, b in (("ge", "gt"), ("le", "lt")))
        return lambda c: round(floor + (ceiling - floor) * c.rng.randint(1, 19) / 20, 6)
    named = example or head(field) in MONEY or head(field) in _RANGES
    low, high = max(int(low), least), min(int(high), most)
    if low >= high or (most - least <= 10_000 and not named):
        low, high = (least, min(most, least + 10_000)) if least > -(2**53) else (most - 50, most)
    step = 50 if high - low > 1000 else 5 if high - low > 60 else 1
    halves = (0, 0, 0.5) if field.type is not int and step < 50 else (0,)
    return lambda c: min(max(c.rng.randint(low, max(low, high)) // step * step, low) + c.rng.choice(halves), high)


def day(c: Draw[Any], field: Member) -> date:
    """A date: long ago for a birth, in the past for what has happened, and after the start for an end."""
    if any(word.startswith("birth") or word in ("born", "dob") for word in field.words):
        return c.day(-80 * 365, -18 * 365)
    if _PAST.intersection(field.words):
        return c.day(-200, -2)
    starts = [value for value in c.args.values() if type(value) is date and value >= c.today]
    return starts[-1] + timedelta(c.rng.randint(1, 7)) if starts and _ENDS.intersection(field.words) else c.day(1, 45)


def clock(c: Draw[Any]) -> time:
    """A time in working hours."""
    return time.fromisoformat(c.text(corpus.TIMES))


def moment(c: Draw[Any], field: Member) -> datetime:
    """A date and a time."""
    return datetime.combine(day(c, field), clock(c))
