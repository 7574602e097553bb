"""Faults that can be seen in a domain without running it."""

import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_origin, get_type_hints

from turnsmith.authoring.findings import Finding
from turnsmith.core.domain import Domain
from turnsmith.core.kinds import Entity, Shared
from turnsmith.core.shape import UNKNOWN
from turnsmith.core.tool import Tool

_UNREPEATABLE = re.compile(
    r"^[^#\"']*?\b((?:date|datetime)\.(?:today|now|utcnow)|time\.time|uuid[14]|secrets\.\w+|random\.[a-z]\w*|hash)\("
)


def declaration_faults(domain: Domain[Any]) -> Iterator[Finding]:
    """Missing descriptions and types, arguments with no source, and uses of the real clock or of chance."""
    yield from _unrepeatable(domain.recipe, "the recipe", "`c.today`, `c.rng` or `c.fake`")
    for tool in domain.tools.values():
        yield from _unrepeatable(tool.function, tool.name, "`state.today`, or `new_number` for an id")
        if not tool.summary:
            yield Finding.at(
                tool.function, "description", f"{tool.name} has no docstring, so agents learn nothing of it"
            )
        properties = tool.schema["function"]["parameters"]["properties"]
        if bare := [name for name, entry in properties.items() if not {"description", "enum", "format"} & set(entry)]:
            message = f"{tool.name} does not describe {', '.join(bare):.200}: add an `Args:` section"
            yield Finding.at(tool.function, "description", message, warning=True)
        returns = get_type_hints(tool.function).get("return", Any)
        vague = returns in (Any, list) or (
            dict in (returns, get_origin(returns)) and not (tool.returns.item or UNKNOWN).fields
        )
        if tool.effect == "read" and vague:
            message = f"nothing can be looked up with {tool.name}: return a Record, or a list of them, and declare it"
            yield Finding.at(tool.function, "result", message, warning=True)
        for name in sourceless(domain, tool):
            message = f"no value can be had for {tool.name}.{name}: give it a default, or a Kind with `draw`"
            yield Finding.at(tool.function, "source", message)


def sourceless(domain: Domain[Any], tool: Tool) -> list[str]:
    """The required parameters that no request can make up, look up, take over or have a rule decide."""
    decided = {name for rule in domain.policy if tool.name in rule.tools for name in rule.sets or ()}
    requests = domain.requests[tool.name]
    return [
        name
        for name, parameter in tool.parameters.items()
        if requests and parameter.required and name not in decided
        if not any(
            name in (*request.fixed, *request.draw) or kind.draw or kind.found or isinstance(kind, Entity | Shared)
            for request in requests
            for kind in [request.parameter_kinds[name]]
        )
    ]


def _unrepeatable(function: Any, name: str, instead: str) -> Iterator[Finding]:
    """Running a tool twice cannot show that it reads today's date."""
    with suppress(OSError, TypeError):
        lines, first = inspect.getsourcelines(function)
        for number, line in enumerate(lines, first):
            if found := _UNREPEATABLE.match(line):
                message = f"{name} calls {found[1]}, so its tasks would not replay: use {instead}"
                yield Finding(inspect.getsourcefile(function) or "", number, "determinism", message)
