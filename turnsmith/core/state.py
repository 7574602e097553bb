"""The base classes of a domain's data, and new ids."""

import zlib
from collections.abc import Container
from copy import deepcopy
from datetime import date
from functools import cache
from typing import Any, Literal, get_origin

from pydantic import BaseModel, ConfigDict

from turnsmith.core.reading import loosely
from turnsmith.core.spelling import plain

_ATOMS = (str, int, float, bool, date, type(None))
_new, _set = object.__new__, object.__setattr__
_set_given, _set_extra, _set_private = (
    vars(BaseModel)[f"__pydantic_{slot}__"].__set__ for slot in ("fields_set", "extra", "private")
)


class Record(BaseModel):
    """A row of a state, or the result of a tool."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    def __eq__(self, other: object) -> bool:
        """Equal fields make equal records, whichever of them were given and whichever defaulted."""
        return type(self) is type(other) and self.__dict__ == other.__dict__


class State(Record):
    """Everything that a domain's tools can read or change. The clock is part of it."""

    today: date


def cloned(value: Any) -> Any:
    """A deep copy of a state. Every write is tried on one, and `deepcopy` takes ten times as long."""
    kind: Any = type(value)
    if kind is list:
        return list(map(cloned, value))
    nested = _nested_fields(kind)
    if nested is None:
        if kind is dict:
            return {key: cloned(item) for key, item in value.items()}
        return value if kind in _ATOMS else deepcopy(value)
    copy, fields = _new(kind), value.__dict__.copy()
    for name in nested:
        fields[name] = cloned(fields[name])
    _set(copy, "__dict__", fields)
    _set_given(copy, value.__pydantic_fields_set__)
    _set_extra(copy, None)
    _set_private(copy, None)
    return copy


@cache
def _nested_fields(kind: type) -> list[str] | None:
    """The fields of a record that may hold something changeable. None if the type is not a plain record."""
    if not issubclass(kind, Record) or kind.__private_attributes__:
        return None
    annotations = {name: field.annotation for name, field in kind.model_fields.items()}
    return [name for name, hint in annotations.items() if hint not in _ATOMS and get_origin(hint) is not Literal]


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
