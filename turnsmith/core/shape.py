"""What a type annotation says about the JSON values that it describes."""

from dataclasses import dataclass, field, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import BaseModel

from turnsmith.core.kinds import Entity, Kind


class Session:
    """Marks state, such as a working directory, that a score ignores unless the user asked to change it."""


class Ordered:
    """Marks a list whose order has meaning. Other lists are compared in any order."""


@dataclass
class Shape:
    """The kinds and marks in an annotation, laid out as its values are."""

    kind: Kind | None = None
    fields: dict[str, "Shape"] = field(default_factory=dict)
    item: "Shape | None" = None
    """The shape of a list's items or a mapping's values."""
    is_list: bool = False
    session: bool = False
    ordered: bool = False

    @property
    def key(self) -> str | None:
        """The field that identifies a record: its first, if that is an entity's key."""
        name, first = next(iter(self.fields.items()), ("", UNKNOWN))
        return name if isinstance(first.kind, Entity) and first.kind.key == name else None

    @property
    def element(self) -> "Shape":
        """The shape of each item of a list, and otherwise this one."""
        return self.item if self.is_list and self.item and not self.kind else self

    def at(self, path: str) -> "Shape":
        """The shape of the values at a dotted path."""
        shape = self.element
        for name in filter(None, path.split(".")):
            shape = shape.fields.get(name, UNKNOWN).element
        return shape

    def kinds(self, within: tuple[int, ...] = ()) -> list[tuple[str, Kind]]:
        """Each kind inside, with its dotted path."""
        shape = self.element
        if shape.kind:
            return [("", shape.kind)]
        if id(shape.fields) in within:
            return []
        return [
            (f"{name}.{path}".rstrip("."), kind)
            for name, inner in shape.fields.items()
            for path, kind in inner.kinds((*within, id(shape.fields)))
        ]


UNKNOWN = Shape()


def shape_of(annotation: Any) -> Shape:
    """Read an annotation."""
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        shape, marks = shape_of(args[0]), args[1:]
        kind = next((mark for mark in reversed(marks) if isinstance(mark, Kind)), shape.kind)
        return replace(shape, kind=kind, session=Session in marks, ordered=Ordered in marks)
    if origin in (Union, UnionType):
        return shape_of(next(arg for arg in args if arg is not NoneType))
    if origin in (list, set, tuple, dict) and args:
        return Shape(item=shape_of(args[-1] if origin is dict else args[0]), is_list=origin is not dict)
    if is_typeddict(annotation) or (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        shape = _blank(annotation)
        if not shape.fields:
            hints = get_type_hints(annotation, include_extras=True)
            names = list(getattr(annotation, "model_fields", hints))
            # Filled in two steps, so that a model which contains itself finds its shape begun.
            shape.fields.update(dict.fromkeys(names, UNKNOWN))
            shape.fields.update({name: shape_of(hints[name]) for name in names})
        return shape
    return UNKNOWN


@cache
def _blank(_model: type) -> Shape:
    return Shape()


def values_at(value: Any, path: str) -> list[Any]:
    """The values at a dotted path in JSON, passing through lists and leaving out nulls."""
    values = value if isinstance(value, list) else [value]
    if not path:
        return values
    for name in filter(None, path.split(".")):
        found = []
        for parent in values:
            child = parent.get(name) if isinstance(parent, dict) else None
            if isinstance(child, list):
                found += child
            elif child is not None:
                found.append(child)
        values = found
    return values


def leaves(value: Any, name: str = "") -> list[tuple[str, Any]]:
    """Every scalar in JSON, with the name of the field that holds it."""
    if isinstance(value, dict):
        return [leaf for key, item in value.items() for leaf in leaves(item, key)]
    if isinstance(value, list):
        return [leaf for item in value for leaf in leaves(item, name)]
    return [(name, value)]
