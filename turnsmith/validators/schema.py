"""Each call fits the JSON Schema of a tool that is on offer in its turn."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator, SchemaError
from pydantic_core import from_json, to_json
from referencing import Registry
from referencing.exceptions import Unresolvable

from turnsmith.core.task import tool_name
from turnsmith.validators.replay import Finding, Replay

_FLAT = {"type", "properties", "required", "additionalProperties"}
_TYPE_ONLY = {"type", "description", "default", "format", "anyOf"}  # a format is only an annotation


def check(replay: Replay) -> Iterator[Finding]:
    task = replay.task
    schemas = dict(zip(map(tool_name, task.tools), task.tools, strict=True))
    if "" in schemas or len(schemas) < len(task.tools):
        yield None, "a tool is not in OpenAI's function format, or is listed twice"
    sides = {"assistant": schemas, "user": {tool_name(tool): tool for tool in task.user_tools or ()}}
    for moment in replay.moments:
        call, schemas = moment.call, sides[moment.call.actor]
        if call.name not in schemas or call.name in (task.turns[moment.turn].withheld or ()):
            yield moment.turn, f"{call.name} is not on offer in this turn"
            continue
        try:
            checker = _checker(to_json(schemas[call.name]["function"].get("parameters", {})))
            yield from ((moment.turn, f"{call.name}: {fault:.200}") for fault in checker.faults(call.arguments))
        except (SchemaError, Unresolvable) as error:
            yield moment.turn, f"the schema of {call.name} is not valid: {str(error).splitlines()[0]}"


class _Checker:
    """One tool's schema, compiled, with a memory of the shapes of arguments that have passed it."""

    def __init__(self, schema: Any) -> None:
        Draft202012Validator.check_schema(schema)
        # With an empty registry, a reference to a URL is an error and not a download.
        self._validator = Draft202012Validator(schema, registry=Registry())
        flat = isinstance(schema, dict) and set(schema) <= _FLAT and not schema.get("additionalProperties")
        rules = schema.get("properties", {}) if flat else {}
        self._typed_only = {name for name, rule in rules.items() if _only_a_type(rule)}
        self._passed: set[object] = set()

    def faults(self, arguments: dict[str, Any]) -> list[str]:
        """Where a parameter has no rule but its type, one value of that type passes just as another did."""
        shape = tuple(
            (name, type(value) if name in self._typed_only and type(value) is not float else self._mark(name, value))
            for name, value in arguments.items()
        )
        if shape in self._passed:
            return []
        faults = [error.message for error in self._validator.iter_errors(arguments)]
        if not faults and len(self._passed) < 1000:
            self._passed.add(shape)
        return faults

    def _mark(self, name: str, value: Any) -> object:
        """To JSON Schema, 65.0 is an integer."""
        return value.is_integer() if name in self._typed_only else to_json(value)


def _only_a_type(rule: Any) -> bool:
    return isinstance(rule, dict) and set(rule) <= _TYPE_ONLY and all(map(_only_a_type, rule.get("anyOf", ())))


@lru_cache(maxsize=4096)
def _checker(schema: bytes) -> _Checker:
    return _Checker(from_json(schema))
