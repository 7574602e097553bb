"""Times of day, which are stored as 24-hour HH:MM."""

import re
from datetime import date

from turnsmith.kit import Refusal

_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::00)?")


def to_minutes(time: str) -> int:
    """Minutes since midnight."""
    if not (match := _TIME.fullmatch(time.strip())):
        raise Refusal(f"{time!r} is not a 24-hour time such as 07:30.")
    return 60 * int(match[1]) + int(match[2])


def to_time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def show(time: str) -> str:
    """7:30 am."""
    hour, minute = divmod(to_minutes(time), 60)
    return f"{hour % 12 or 12}:{minute:02} {'am' if hour < 12 else 'pm'}"


def say(time: str, _today: date) -> list[str]:
    """Only spellings that settle the half of the day."""
    short = show(time).replace(":00", "")
    if time == "12:00":
        return ["noon", "noon", short]
    return [short, short, short.replace(" ", ""), show(time).upper(), *([time] if time >= "13:00" else [])]
