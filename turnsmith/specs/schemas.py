"""A spec's schemas in one plain form: no references, no combinations, and a bounded depth."""

import sys
from collections.abc import Sized
from typing import Any
from urllib.parse import unquote

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.limits import LARGEST_SCHEMA, MOST_FIELDS
from turnsmith.specs.spec import Schema

TYPES = ("string", "integer", "number", "boolean", "array", "object")
_TEXTS = ("description", "format", "pattern")
BOUNDS = {"minimum": "ge", "maximum": "le", "exclusiveMinimum": "gt", "exclusiveMaximum": "lt"}
LENGTHS = {"minLength": "min_length", "maxLength": "max_length", "minItems": "min_length", "maxItems": "max_length"}
_PYTHON_TYPES = {"string": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}
DEPTH = 4
"""Levels of objects within objects. Deeper ones, and so circular ones, are objects that hold anything."""
MOST_ARRAYS = 8
"""Levels of arrays within arrays. The last holds anything."""
_LONGEST_CHAIN = 40


class Tally:
    """The size of a spec once its references are followed, which can be any power of the size of its file."""

    def __init__(self) -> None:
        self._fields = 0
        self._sizes: dict[int, tuple[int, Any]] = {}

    def count(self, *copied: Sized) -> None:
        """Take note of parts that are gone through once more. A hundred characters of text count as one field."""
        self._fields += sum(len(part) // 100 if isinstance(part, str) else len(part) for part in copied)
        if self._fields > MOST_FIELDS:
            raise TurnsmithError(f"with its references followed, it has more fields than the limit of {MOST_FIELDS:,}")

    def size(self, node: Any) -> int:
        """About how many characters a plain schema comes to. A part that is shared is measured only once."""
        if not isinstance(node, dict | list):
            return len(node) + 3 if isinstance(node, str) else 5
        if id(node) not in self._sizes:
            parts = (*node, *node.values()) if isinstance(node, dict) else node
            self._sizes[id(node)] = 2 + sum(map(self.size, parts)), node  # kept, so that its id is not used again
        return self._sizes[id(node)][0]


class Schemas:
    """Simplifies the schemas of one document. The results share their parts, and must not be changed."""

    def __init__(self, document: Any, tally: Tally) -> None:
        self._document, self.tally = document, tally
        self._done: dict[tuple[int, int], Schema] = {}
        self.unresolved: dict[str, None] = {}

    def follow(self, node: Any) -> Schema:
        """What a reference leads to within the document, or else an empty object."""
        for _ in range(_LONGEST_CHAIN):
            if not isinstance(node, dict) or not isinstance(ref := node.get("$ref"), str):
                return node if isinstance(node, dict) else {}
            node = self._document if ref == "#" or ref.startswith("#/") else None
            self.tally.count(ref, steps := unquote(ref).split("/")[1:])
            for step in steps:
                node = _child(node, step.replace("~1", "/").replace("~0", "~"))
            if node is None:
                self.unresolved[ref] = None
        return {}

    def plain(self, node: Any) -> Schema:
        """The plain form of a schema, as deep as fits. Of alternatives, the first that is not null stands for all."""
        for depth in range(DEPTH, 0, -1):
            if self.tally.size(schema := self._shared(node, depth)) <= LARGEST_SCHEMA:
                break
        return schema

    def _shared(self, node: Any, depth: int, chain: int = 0) -> Schema:
        target = self.follow(node)
        if not target or chain > _LONGEST_CHAIN:
            return {}
        if (key := (id(target), depth)) not in self._done:
            self._done[key] = {}  # what a schema that is made of itself finds
            self._done[key] = self._plain(target, depth, chain)
        described = target is not node and isinstance(node.get("description"), str)
        return self._done[key] | {"description": node["description"]} if described else self._done[key]

    def _plain(self, node: Schema, depth: int, chain: int) -> Schema:
        options = [o for o in listed(node.get("oneOf") or node.get("anyOf")) if self.follow(o).get("type") != "null"]
        parts = [self._shared(part, depth, chain + 1) for part in (*listed(node.get("allOf")), *options[:1])]
        self.tally.count(*(part.get(key, ()) for part in parts for key in ("properties", "required")))
        schema: Schema = {key: value for part in parts for key, value in part.items()}
        schema |= {key: node[key] for key in _TEXTS if isinstance(node.get(key), str)}
        schema |= {key: node[key] for key in BOUNDS | LENGTHS if _is(node.get(key), "number")}
        if node.get("readOnly") is True:
            schema["readOnly"] = True

        declared = map(keyword, listed(node.get("type")) or [node.get("type")])
        values = listed(node.get("enum")) or ([node["const"]] if "const" in node else [])
        hinted = ["object"] * ("properties" in node) + ["array"] * ("items" in node)
        hinted += [name for name in _PYTHON_TYPES if values and _is(values[0], name)]
        if kind := next((name for name in (*declared, schema.get("type"), *hinted) if name in TYPES), None):
            schema["type"] = kind
        for key, offered in ("enum", values), ("examples", [*listed(node.get("examples")), node.get("example")]):
            if fitting := [value for value in offered if _is(value, kind)]:
                schema[key] = list(dict.fromkeys(fitting))
        if _is(node.get("default"), kind) and node["default"] in schema.get("enum", [node["default"]]):
            schema["default"] = node["default"]

        if kind == "array" and "items" in node:
            schema["items"] = _cut(self._shared(node["items"], depth, chain + 1), MOST_ARRAYS - 1)
        if kind == "object" and depth:
            self.tally.count(fields := mapping(node.get("properties")))
            own = {str(name): self._shared(inner, depth - 1) for name, inner in fields.items()}
            schema["properties"] = {k: v for part in parts for k, v in part.get("properties", {}).items()} | own
        needed = [name for part in (*parts, node) for name in listed(part.get("required")) if isinstance(name, str)]
        return schema | {"required": list(dict.fromkeys(needed))} if needed else schema


def unwrapped(schema: Schema) -> Schema:
    """The object inside an envelope such as `{"pet": {...}}`, or JSON:API's `data` and `attributes`."""
    properties = schema.get("properties", {})
    objects: dict[str, Schema] = {name: inner for name, inner in properties.items() if inner.get("properties")}
    if "attributes" in objects and "type" in properties:
        key = {"id": properties["id"] | {"readOnly": True}} if "id" in properties else {}
        return objects["attributes"] | {"properties": key | objects["attributes"]["properties"]}
    if len(properties) == len(objects) == 1:
        return unwrapped(*objects.values())
    inner = next((objects[name] for name in ("data", "result", "response") if name in objects), None)
    return unwrapped(inner) if inner and "id" not in properties else schema


def listed(value: Any) -> list[Any]:
    """A value that should be a list, or an empty one."""
    return value if isinstance(value, list) else []


def mapping(value: Any) -> dict[Any, Any]:
    """A value that should be an object, or an empty one."""
    return value if isinstance(value, dict) else {}


def text(*values: Any) -> str:
    """The first of some values that is text."""
    return next((value for value in values if isinstance(value, str) and value.strip()), "")


def keyword(value: Any) -> str:
    """One of a spec's fixed words, which people also write as `String` or `QUERY`."""
    return text(value)[:100].strip().lower()


def _child(node: Any, step: str) -> Any:
    number = int(step[:99]) if step.isdecimal() else None
    if isinstance(node, list):
        return node[number] if number is not None and number < len(node) else None
    return mapping(node).get(step, None if number is None else mapping(node).get(number))


def _cut(schema: Schema, arrays: int) -> Schema:
    if "items" not in schema:
        return schema
    return schema | {"items": _cut(schema["items"], arrays - 1)} if arrays else {}


def _is(value: Any, kind: str | None) -> bool:
    return type(value) in _PYTHON_TYPES.get(kind or "", ()) and (type(value) is str or abs(value) <= sys.float_info.max)
