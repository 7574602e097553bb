"""The graph's edges as the requests that can come next, worked out once for a run."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from random import Random
from typing import Any

from turnsmith.core.domain import Domain
from turnsmith.core.kinds import Kind
from turnsmith.core.request import Request
from turnsmith.generators.graph import Graph

ANY_TOPIC = "*"
OFF_TOPIC = 0.12
"""How much less likely a follow-up is when it strays from the conversation's purpose."""


class Menu:
    """Requests to draw from by weight."""

    def __init__(self, requests: Iterable[Request[Any]], topic: str | None = None) -> None:
        self.requests = list(dict.fromkeys(requests))
        self.by_tool: dict[str, list[Request[Any]]] = {}
        for request in self.requests:
            self.by_tool.setdefault(request.tool.name, []).append(request)
        strays = [bool(topic and r.topics) and not {topic, ANY_TOPIC} & set(r.topics) for r in self.requests]
        weights = (r.weight * (OFF_TOPIC if off else 1) for r, off in zip(self.requests, strays, strict=True))
        self._bounds = list(accumulate(weights))

    def draw(self, rng: Random) -> Request[Any]:
        """One request."""
        return self.requests[bisect(self._bounds, rng.random() * self._bounds[-1], 0, len(self.requests) - 1)]


class Routes:
    """The menus of a set of domains."""

    def __init__(self, graph: Graph, domains: Sequence[Domain[Any]]) -> None:
        self._graph = graph
        self._requests = {name: requests for domain in domains for name, requests in domain.requests.items()}
        self.on_topic, self.bridges = cache(self._on_topic), cache(self._bridges)
        self.follows, self.again = cache(self._follows), cache(lambda request: Menu([request]))

    def _on_topic(self, domain: Domain[Any], topic: str) -> Menu:
        """What can come up by itself in a conversation with some purpose."""
        requests = (request for name in domain.tools for request in self._requests[name] if not request.bridges)
        return Menu(r for r in requests if not domain.topics or {topic, ANY_TOPIC} & set(r.topics))

    def _follows(self, last: Request[Any], subjects: frozenset[Kind], topic: str | None) -> Menu:
        """What can take up a subject of the last goal, or a condition that it established."""
        tool = last.tool
        return Menu(
            (
                request
                for name in (*self._graph.successors(tool.name), tool.name)
                for request in self._requests[name]
                if request.tool.domain == tool.domain and not request.bridges
                if subjects.intersection(request.parameter_kinds.values()) or set(tool.gives) & set(request.tool.needs)
            ),
            topic,
        )

    def _bridges(self, lead: Domain[Any], helper: Domain[Any]) -> Menu:
        """What one domain can do with the results of another."""
        reached = (name for tool in lead.tools for name in self._graph.successors(tool) if name in helper.tools)
        return Menu(request for name in reached for request in self._requests[name] if request.bridges)
