"""The base classes of a domain's data, and new ids."""

import zlib
from collections.abc import Container
from datetime import date
from typing import Any

from pydantic import BaseModel, ConfigDict

from turnsmith.core.reading import loosely
from turnsmith.core.spelling import plain


class Record(BaseModel):
    """A row of a state, or the result of a tool."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class State(Record):
    """Everything that a domain's tools can read or change. The clock is part of it."""

    today: date


def new_number(taken: Container[int], *content: Any, digits: int = 5) -> int:
    """An unused id that depends on what is being created, and so not on the order of unrelated calls."""
    lowest = 10 ** (digits - 1)
    parts = (sorted(map(plain, part)) if isinstance(part, list) else part for part in content)
    number: int = lowest + zlib.crc32("\n".join(loosely(plain(part)) for part in parts).encode()) % (9 * lowest)
    while number in taken:
        number += 1
    return number


def new_code(prefix: str, taken: Container[str], *content: Any, digits: int = 5) -> str:
    """As `new_number`, for ids such as "BK-48213"."""
    number = new_number((), *content, digits=digits)
    while f"{prefix}{number}" in taken:
        number += 1
    return f"{prefix}{number}"
