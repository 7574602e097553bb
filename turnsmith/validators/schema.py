"""Each call fits the JSON Schema of a tool that is on offer in its turn."""

from collections.abc import Iterator
from functools import lru_cache

from jsonschema import Draft202012Validator, SchemaError
from pydantic_core import from_json, to_json
from referencing import Registry
from referencing.exceptions import Unresolvable

from turnsmith.core.task import tool_name
from turnsmith.validators.replay import Finding, Replay


def check(replay: Replay) -> Iterator[Finding]:
    task = replay.task
    schemas = {tool_name(tool): tool for tool in task.tools}
    if "" in schemas or len(schemas) < len(task.tools):
        yield None, "a tool is not in OpenAI's function format, or is listed twice"
    for moment in replay.moments:
        call = moment.call
        if call.name not in schemas or call.name in (task.turns[moment.turn].withheld or ()):
            yield moment.turn, f"{call.name} is not on offer in this turn"
            continue
        try:
            for error in _compiled(to_json(schemas[call.name]["function"].get("parameters", {}))).iter_errors(
                call.arguments
            ):
                yield moment.turn, f"{call.name}: {error.message:.200}"
        except (SchemaError, Unresolvable) as error:
            yield moment.turn, f"the schema of {call.name} is not valid: {str(error).splitlines()[0]}"


@lru_cache(maxsize=4096)
def _compiled(schema: bytes) -> Draft202012Validator:
    parsed = from_json(schema)
    Draft202012Validator.check_schema(parsed)
    # With an empty registry, a reference to a URL is an error and not a download.
    return Draft202012Validator(parsed, registry=Registry())
