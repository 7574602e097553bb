"""A parameter or a field, as far as its annotation describes it."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from turnsmith.inference.names import words

_LIMITS = ("ge", "gt", "le", "lt", "min_length", "max_length", "pattern")


@dataclass(frozen=True)
class Member:
    """For a list, the type and the limits are those of its items."""

    name: str
    type: Any
    is_list: bool
    required: bool
    options: tuple[Any, ...]
    """The values of a `Literal` or an `Enum`."""
    limits: tuple[tuple[str, Any], ...]
    examples: tuple[Any, ...]
    format: str

    @property
    def words(self) -> tuple[str, ...]:
        """The words of its name."""
        return words(self.name)

    @property
    def is_record(self) -> bool:
        """Whether its values are objects with declared fields."""
        return isinstance(self.type, type) and issubclass(self.type, BaseModel)

    def allows(self, text: str) -> bool:
        """Whether a string is within its limits."""
        limits = dict(self.limits)
        fits = limits.get("min_length", 1) <= len(text) <= limits.get("max_length", len(text))
        try:
            return fits and re.search(limits.get("pattern", ""), text) is not None
        except re.error:  # pydantic's patterns are Rust's, which know some things that Python's do not
            return False


def member(name: str, annotation: Any, required: bool, *marks: Any) -> Member:
    """Read an annotation, through `Annotated`, `| None` and one `list`."""
    found, is_list = list(marks), False
    while (origin := get_origin(annotation)) in (Annotated, Union, UnionType) or (origin is list and not is_list):
        found += getattr(annotation, "__metadata__", ())
        if origin is list:
            is_list, found = True, []
        annotation = next((arg for arg in get_args(annotation) if arg is not NoneType), Any)
    infos = [mark for mark in found if isinstance(mark, FieldInfo)]
    rules = [*found, *(rule for info in infos for rule in info.metadata)]
    limits = {key: value for rule in rules for key in _LIMITS if (value := getattr(rule, key, None)) is not None}
    options = get_args(annotation) if origin is Literal else ()
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        options = tuple(option.value for option in annotation)
    examples = tuple(value for info in infos for value in info.examples or () if type(value) is annotation)
    extras = [info.json_schema_extra for info in infos if isinstance(info.json_schema_extra, dict)]
    written = next((str(extra["format"]) for extra in extras if "format" in extra), "")
    return Member(name, annotation, is_list, required, options, tuple(limits.items()), examples, written)


def members(model: type[BaseModel]) -> dict[str, Member]:
    """The fields of a record."""
    return _members(model)


@cache
def _members(model: Any) -> dict[str, Member]:
    hints = get_type_hints(model, include_extras=True)
    return {name: member(name, hints[name], info.is_required(), info) for name, info in model.model_fields.items()}
