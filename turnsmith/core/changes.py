"""The differences that matter between two states."""

import json
from collections import Counter
from typing import Any, NamedTuple

from turnsmith.core.kinds import Text
from turnsmith.core.reading import loosely
from turnsmith.core.shape import UNKNOWN, Shape
from turnsmith.core.spelling import plain

Path = tuple[Any, ...]


class Change(NamedTuple):
    """One place where two states differ. What one of them lacks is None there.

    An item of a list without keys is named by its JSON, and its value is how many times it is there.
    """

    path: Path
    old: Any
    new: Any
    session: bool


def changes(old: Any, new: Any, shape: Shape, path: Path = (), session: bool = False) -> list[Change]:
    """Compare two dumps, ignoring order without meaning, the spelling of numbers, and trivia in free text."""
    if old == new:
        return []
    session = session or shape.session
    item = shape.item or UNKNOWN
    if isinstance(old, list) and isinstance(new, list) and (key := item.key) and not shape.ordered:
        by_key = [{row[key]: row for row in rows} for rows in (old, new)]
        if len(by_key[0]) == len(old) and len(by_key[1]) == len(new):
            old, new = by_key
    if isinstance(old, list) and isinstance(new, list) and not shape.ordered:
        # Each item is a place of its own, so that touching one is not excused by a change to another.
        was, now = (Counter(json.dumps(_canonical(inner, item)) for inner in items) for items in (old, new))
        return [
            Change((*path, name), was[name] or None, now[name] or None, session)
            for name in was | now
            if was[name] != now[name]
        ]
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            change
            for name in old | new
            if old.get(name) != new.get(name)
            for change in changes(old.get(name), new.get(name), shape.fields.get(name, item), (*path, name), session)
        ]
    return [] if _canonical(old, shape) == _canonical(new, shape) else [Change(path, old, new, session)]


def same_arguments(one: Any, other: Any) -> bool:
    """Whether two sets of arguments differ only in case, spacing, order and the spelling of numbers."""
    return bool(one == other or _loose(one) == _loose(other))


def _loose(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _loose(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return sorted(map(_loose, value), key=str)
    return loosely(plain(value))


def overlap(one: Path, other: Path) -> bool:
    """Whether one place lies within the other."""
    return one[: len(other)] == other[: len(one)]


def _canonical(value: Any, shape: Shape) -> Any:
    item = shape.item or UNKNOWN
    if isinstance(value, dict):
        return {name: _canonical(inner, shape.fields.get(name, item)) for name, inner in sorted(value.items())}
    if isinstance(value, list):
        items = [_canonical(inner, item) for inner in value]
        return items if shape.ordered else sorted(items, key=json.dumps)
    if isinstance(value, str):
        return loosely(value) if isinstance(shape.kind, Text) else value
    # Sums taken in another order differ in their last bits.
    return round(float(value), 8) if isinstance(value, int | float) and abs(value) < 2**53 else value
