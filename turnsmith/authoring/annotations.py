"""A schema as a Python annotation, and the classes that it needs."""

from collections.abc import Iterable
from functools import cache

from inflection import camelize
from pydantic_core import SchemaError, SchemaValidator, core_schema

from turnsmith.authoring.literals import identifier, literal
from turnsmith.core.state import Record
from turnsmith.inference.names import words
from turnsmith.specs import Schema
from turnsmith.specs.schemas import BOUNDS, LENGTHS

_TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
_IN_CLASSES = frozenset([*dir(Record), *_TYPES.values(), "list", "dict", "dt", "Any", "Annotated", "Literal", "Field"])
NESTING = 2
"""Levels of objects within a parameter that get a class. Deeper ones are plain dicts."""
LONGEST_EXAMPLE = 60


class Annotations:
    """Writes annotations for one file."""

    def __init__(self, taken: set[str]) -> None:
        self._taken, self._classes = taken, dict[str, str]()
        self._types: set[str] = set()
        self._pending: list[str] = []

    def name_type(self, noun: str) -> str:
        """An unused name for a class or an alias."""
        name = identifier(camelize("_".join(words(noun))), self._taken)
        self._types.add(name)
        return name

    def field_names(self, names: Iterable[str]) -> dict[str, str]:
        """Python's names for the fields of one class, none of which hides a type or a method."""
        listed = list(names)
        taken = {*_IN_CLASSES, *self._types.intersection(listed)}
        return {name: identifier(f"the_{name}" if name.startswith("model_") else name, taken) for name in listed}

    def classes(self) -> list[str]:
        """The source of the classes that have become necessary since this was last called."""
        made, self._pending = self._pending, []
        return made

    def of(self, schema: Schema, name: str, depth: int = NESTING) -> str:
        """The annotation of a value."""
        kind, rules = schema.get("type"), {}
        if schema.get("enum"):
            return f"Literal{literal(schema['enum'])}"
        if kind == "array":
            return f"list[{self.of(schema.get('items', {}), name, depth)}]"
        if kind == "object":
            return self._record(schema, name, depth) if depth and schema.get("properties") else "dict[str, Any]"
        if kind == "string" and schema.get("format") == "date":
            return "dt.date"
        if kind == "string":
            rules = {
                LENGTHS[key]: int(schema[key]) for key in ("minLength", "maxLength") if 0 < schema.get(key, 0) < 1e6
            }
            rules |= {"pattern": schema["pattern"]} if _compiles(schema.get("pattern", "(")) else {}
        elif kind in ("integer", "number"):
            whole = int if kind == "integer" else lambda bound: bound
            rules = {rule: whole(schema[key]) for key, rule in BOUNDS.items() if abs(schema.get(key, 1e9)) < 1e9}
        examples = [example for example in schema.get("examples", ()) if len(str(example)) <= LONGEST_EXAMPLE][:3]
        options = [f"{rule}={literal(value)}" for rule, value in rules.items()]
        options += (
            [f"examples={literal(examples)}"] if examples and kind != "boolean" and examples != ["string"] else []
        )
        if kind == "string" and schema.get("format") in ("date-time", "email", "uri"):
            options.append(f'json_schema_extra={{"format": {literal(schema["format"])}}}')
        plain = _TYPES.get(kind or "", "Any")
        return f"Annotated[{plain}, Field({', '.join(options)})]" if options else plain

    def _record(self, schema: Schema, name: str, depth: int) -> str:
        properties = {own: inner for own, inner in schema["properties"].items() if not inner.get("readOnly")}
        written = {own: self.of(inner, own, depth - 1) for own, inner in properties.items()}
        body = "\n".join(
            f"    {declaration(python, own, written[own], own in schema.get('required', ()))}"
            for own, python in self.field_names(properties).items()
        )
        if body and body not in self._classes:
            self._classes[body] = self.name_type(f"{name} fields")
            self._pending.append(f"class {self._classes[body]}(Record):\n{body}")
        return self._classes.get(body, "dict[str, Any]")


def declaration(python: str, own: str, annotation: str, required: bool, default: object = None) -> str:
    """A parameter or a field. One whose own name Python does not allow keeps that name as its alias."""
    if not required and default is None and annotation != "Any":
        annotation += " | None"
    if python != own:
        annotation = f"Annotated[{annotation}, Field(alias={literal(own)})]"
    return f"{python}: {annotation}" + ("" if required else f" = {literal(default)}")


@cache
def _compiles(pattern: str) -> bool:
    """Whether pydantic can enforce it. It has no look-arounds, and so cannot be made to run for ever."""
    try:
        SchemaValidator(core_schema.str_schema(pattern=pattern))
    except (SchemaError, ValueError):
        return False
    return True
