"""Which of create, get, list, update and delete an operation is, and on what."""

import re
from dataclasses import dataclass

from turnsmith.inference.names import base_form, role_of, singular, vocabulary, words
from turnsmith.specs import Operation, Schema
from turnsmith.specs.schemas import unwrapped

Route = tuple[str, ...]
"""The segments of a collection's path, each in the singular, with "" for a parameter."""

_NOT_CREATING = vocabulary("validate check verify calculate login authenticate convert execute run test import trigger")
_NOT_DELETING = vocabulary("cancel archive deactivate disable close void stop abort suspend end reset clear")
_ENDINGS = vocabulary("info detail by id")


class Unclear(Exception):
    """The spec does not say what an operation does. The message says why."""


@dataclass(frozen=True)
class Use:
    """An operation as one of the five standard jobs on a collection."""

    operation: Operation
    role: str
    route: Route
    scope: tuple[str, ...]
    """The parameters that say where the collection is."""
    key: str = ""
    """The parameter that says which record."""

    @property
    def record(self) -> Schema:
        """What the operation's result says that a record holds."""
        result = self.operation.result or {}
        if self.role == "list":
            return unwrapped(_rows(result) or {})
        inner = result.get("properties", {})
        named = [schema for name, schema in inner.items() if _segment(name) == self.route[-1]]
        return unwrapped(named[0] if named and named[0].get("properties") else result)


def use_of(operation: Operation) -> Use:
    """What an operation does, or `Unclear`."""
    use = _by_path(operation) if operation.method else _by_name(operation)
    if operation.fault:
        raise Unclear(operation.fault)
    return use


def _by_path(operation: Operation) -> Use:
    parts = [part for part in re.sub(r"\.json$", "", re.split("[?#]", operation.path)[0]).split("/") if part]
    names = tuple(part[1:-1] for part in parts if re.fullmatch(r"\{[^{}]+\}", part))
    route = tuple("" if part[1:-1] in names and part[0] == "{" else _segment(part) for part in parts)
    verb = base_form(next(iter(re.findall(r"[a-z]+", operation.description.lower())), ""))
    said, method = role_of(verb), operation.method
    if len(names) != operation.path.count("{") or len(set(names)) < len(names) or not any(route[-2:]):
        raise Unclear("its path is neither a collection nor one record of one")
    if not route[-1]:
        role = {"get": "get", "delete": "delete", "put": "update", "patch": "update"}.get(method, "")
        role = "update" if method == "post" and said == "update" else role
        makes = role == "update" and said == "create" and not re.search("updat|replac", operation.description.lower())
        lists = role == "get" and (operation.result or {}).get("type") == "array"
        if role and not (makes or lists or (role == "delete" and verb in _NOT_DELETING)):
            return Use(operation, role, route[:-1], names[:-1], names[-1])
    elif method == "get" and (operation.result is None or _rows(operation.result) is not None):
        filters = len(route) > 1 and route[-2] and route[-1].startswith(("find by ", "filter by ", "by "))
        return Use(operation, "list", route[:-1] if filters else route, names)
    elif method == "post" and said in ("create", "") and verb not in _NOT_CREATING:
        return Use(operation, "create", route, names)
    elif method in ("put", "patch") and "id" in operation.parameters["properties"] and "id" not in names:
        return Use(operation, "update", route, names, "id")
    raise Unclear("it is not one of create, get, list, update and delete")


def _by_name(operation: Operation) -> Use:
    """An MCP tool is known by a name such as `create_note`, perhaps after its server's own prefix."""
    said = words(operation.name)
    start = next((place for place in (0, 1) if place < len(said) - 1 and role_of(said[place])), None)
    if start is None or said[start] in ("open", "load", "set", "cancel", "search", "query"):
        raise Unclear("its name is not one of create, get, list, update and delete, followed by a noun")
    role, noun = role_of(said[start]), [singular(word) for word in said[start + 1 :] if word != "all"]
    while noun[1:] and noun[-1] in _ENDINGS:
        noun.pop()
    keys = [name for name in operation.parameters["required"] if words(name) in (("id",), (*noun, "id"))]
    role = "list" if role == "get" and not keys and singular(said[-1]) != said[-1] else role
    if role in ("create", "list") and noun:
        return Use(operation, role, (" ".join(noun),), ())
    if not keys:
        raise Unclear("it takes no id that says which record it means")
    return Use(operation, role, (" ".join(noun),), (), keys[0])


def _segment(part: str) -> str:
    *first, last = words(part)
    return " ".join([*first, singular(last)])


def _rows(result: Schema, depth: int = 2) -> Schema | None:
    """The schema of the items in a result that is a list, or a page of one."""
    if result.get("type") == "array":
        return dict(result.get("items", {}))
    inner = result.get("properties", {})
    if not inner:
        return {} if depth == 2 and result.get("type", "object") == "object" else None
    others = [name for name in inner if name not in ("links", "_links", "errors", "warnings", "messages", "included")]
    found = (_rows(inner[name], depth - 1) for name in others if depth and "id" not in inner)
    return max((rows for rows in found if rows is not None), key=lambda r: len(r.get("properties", ())), default=None)
