"""Writing numbers, money and dates as people do."""

import re
from datetime import date
from typing import Any

from inflection import underscore

from turnsmith.core.grammar import listing

NUMBER_WORDS = [
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
]
# strftime would follow the machine's locale.
MONTHS = [
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
]
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def plain(value: Any) -> str:
    """A value with nothing added: 65 for 65.0, and a list as prose."""
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, list):
        return listing([plain(item) for item in value])
    if isinstance(value, dict):
        return ", ".join(
            f"{underscore(key).replace('_', ' ').strip()} {plain(item)}"
            for key, item in value.items()
            if item is not None
        )
    return str(value)


def grouped(value: float) -> str:
    """A quantity with thousands separators."""
    return f"{value:,.12g}"


def dollars(value: float) -> str:
    """$1,200 or $1,200.50."""
    return f"{'-' if value < 0 else ''}${abs(value):,.2f}".removesuffix(".00")


def say_dollars(value: float, _today: date) -> list[str]:
    """Ways of saying an amount of money, the commonest repeated."""
    written = dollars(value)
    ways = [written, written, written.replace(",", "")]
    if value == int(value) and value > 1:
        ways.append(f"{written[1:]} dollars")
        if 1000 <= value < 1_000_000 and value % 500 == 0:
            ways.append(f"${value / 1000:g}k")
    return ways


def long_date(value: date | str) -> str:
    """May 3, 2027."""
    day = _as_date(value)
    return f"{MONTHS[day.month - 1]} {day.day}, {day.year}"


def bare_day(value: date | str, today: date) -> list[str]:
    """Ways of naming a date after a preposition such as "since" or "for"."""
    day = _as_date(value)
    return _calendar(day, today) * _is_far(day, today) + _relative(day, today) * 3


def on_day(value: date | str, today: date) -> list[str]:
    """Ways of saying when something happens."""
    day = _as_date(value)
    return [f"on {words}" for words in _calendar(day, today)] * _is_far(day, today) + _relative(day, today) * 3


def _as_date(value: date | str) -> date:
    return date.fromisoformat(value) if isinstance(value, str) else value


def _is_far(day: date, today: date) -> bool:
    """Nobody gives the date of today, tomorrow or yesterday."""
    return abs((day - today).days) > 1


def _calendar(day: date, today: date) -> list[str]:
    month = MONTHS[day.month - 1]
    if abs((day - today).days) > 150:
        return [long_date(day), f"{day.day} {month} {day.year}"]
    nth = f"{day.day}{'th' if 10 < day.day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day.day % 10, 'th')}"
    return [f"{month} {day.day}", f"{month} {nth}", f"{month[:3]} {day.day}", f"the {nth} of {month}"]


def _relative(day: date, today: date) -> list[str]:
    """Only phrases with one reading: "next Friday" has two."""
    ahead = (day - today).days
    named = {-2: "the day before yesterday", -1: "yesterday", 0: "today", 1: "tomorrow", 2: "the day after tomorrow"}
    named |= {7: "a week from today", 8: "a week from tomorrow", 14: "two weeks from today", -7: "a week ago today"}
    if ahead in named:
        return [named[ahead]]
    if 2 < ahead < 7:
        return [f"this coming {WEEKDAYS[day.weekday()]}"]
    return [f"this past {WEEKDAYS[day.weekday()]}"] if -7 < ahead < -2 else []
