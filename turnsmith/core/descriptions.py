"""What a description such as "my latest Halvex order" picks out of a result."""

from functools import lru_cache
from typing import Any

from turnsmith.core.reading import has_words
from turnsmith.core.task import Source

Row = dict[str, Any]
_has_words = lru_cache(maxsize=1024)(has_words)
"""The rows of a long result hold the same few names over and over."""


def rows_in(result: Any, key: str) -> list[Row]:
    """The objects in a result that have the key."""
    if isinstance(result, dict):
        if key in result:
            return [result]
        result = result.values()
    elif not isinstance(result, list):
        return []
    elif result and type(result[0]) is dict and key in result[0]:
        return [row for row in result if type(row) is dict and key in row]
    return [row for item in result if type(item) in (dict, list) for row in rows_in(item, key)]


def fits(held: Any, wanted: Any) -> bool:
    """Whether a field fits a word for it. "Halvex" fits "Halvex Labs" too, so a near twin counts as a twin."""
    if held == wanted:
        return True
    if isinstance(held, list):
        return wanted in held
    return isinstance(held, str) and isinstance(wanted, str) and _has_words(held, wanted)


def matching(rows: list[Row], where: dict[str, Any]) -> list[Row]:
    """The rows whose fields fit."""
    for name, wanted in where.items():
        rows = [row for row in rows if fits(row.get(name), wanted)]
    return rows


def select(rows: list[Row], source: Source) -> list[Row]:
    """The rows that a description could mean."""
    rows = matching(rows, source.where or {})
    if by := source.highest or source.lowest:
        rows = [row for row in rows if isinstance(row.get(by), int | float | str)]
        best = (max if source.highest else min)((row[by] for row in rows), default=None)
        rows = [row for row in rows if row[by] == best]
    return rows


def look_alikes(rows: list[Row], source: Source, chosen: Row) -> list[Row]:
    """The other rows that fit part of a description, or that a search returned with the chosen one."""
    where = source.where or {}
    others = [row for row in rows if row is not chosen]
    return [row for row in others if any(fits(row.get(name), wanted) for name, wanted in where.items())] or (
        others if len(where) < 2 else []
    )


def reveals(result: Any, source: Source, arguments: dict[str, Any], value: Any) -> bool:
    """Whether some other result shows enough of a thing to tell that the description means it.

    `arguments` are those of the lookup that would otherwise be needed. No glimpse settles a superlative.
    """
    if source.highest or source.lowest or not source.field:
        return False
    return any(
        row[source.field] == value
        and select([row], source)
        and all(any(fits(held, wanted) for held in row.values()) for wanted in arguments.values())
        for row in rows_in(result, source.field)
    )
