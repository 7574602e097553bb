"""The API dependency graph, derived from the domains' declarations."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import networkx as nx

from turnsmith.core.domain import Domain
from turnsmith.core.kinds import Entity, Find, Kind
from turnsmith.core.tool import Tool

Graph: TypeAlias = "nx.MultiDiGraph[str]"


def build_graph(domains: Iterable[Domain[Any]]) -> Graph:
    """A node for each tool, and an edge for each reason why one call can lead to another.

    An edge's `type` is "data", "state" or "cross", and its `why` is a sentence.
    """
    chosen = list(domains)
    graph: Graph = nx.MultiDiGraph()
    tools = [tool for domain in chosen for tool in domain.tools.values()]
    for tool in tools:
        graph.add_node(tool.name, domain=tool.domain, effect=tool.effect, description=tool.summary)

    # What each tool puts into a conversation, and what each takes from it: kinds, conditions and note channels.
    givers: dict[object, dict[Tool, str]] = {}
    for domain in chosen:
        for thing, tool, how in _given(domain):
            givers.setdefault(thing, {}).setdefault(tool, how)
    for domain in chosen:
        for thing, target, how, edge_type in dict.fromkeys(_taken(domain)):
            for source, what in givers.get(thing, {}).items():
                if source is not target:
                    why = f"{source.name} {what}, which {target.name} {how}"
                    crosses = source.domain != target.domain
                    graph.add_edge(source.name, target.name, type="cross" if crosses else edge_type, why=why)
    return graph


def _given(domain: Domain[Any]) -> Iterator[tuple[object, Tool, str]]:
    for tool in domain.tools.values():
        for _, kind in tool.returned_kinds:
            if _carries_over(kind):
                yield kind, tool, f"returns {_a(kind.name)}"
            for share in domain.shares:
                if share.source is kind:
                    yield share.shared, tool, f"returns {_a(kind.name)}, {_a(share.shared.name)}"
        for condition in tool.gives:
            yield condition, tool, f"establishes '{condition.name}'"
        for request in domain.requests[tool.name]:
            for channel in request.notes:
                yield channel, tool, f"gives the user something to write ({channel})"
    for share in domain.shares:
        if isinstance(share.source, Find):
            yield share.shared, domain.tools[share.source.tool], f"returns {_a(share.shared.name)}"


def _taken(domain: Domain[Any]) -> Iterator[tuple[object, Tool, str, str]]:
    for tool in domain.tools.values():
        for condition in tool.needs:
            yield condition, tool, "needs", "state"
        for name, parameter in tool.parameters.items() if not domain.requests[tool.name] else ():
            yield parameter.kind, tool, f"takes as {name}", "data"
        for request in domain.requests[tool.name]:
            if request.uses:
                yield request.uses, tool, "takes as text", "data"
            for name, kind in request.parameter_kinds.items():
                yield kind, tool, f"takes as {name}", "data"


def _carries_over(kind: Kind) -> bool:
    """A value that can be neither recalled nor looked up is always stated afresh, so no call depends on it."""
    return isinstance(kind, Entity) or bool(kind.recalled or kind.found)


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
