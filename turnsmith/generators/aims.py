"""What task number i sets out to cover, so that a run reaches every tool and works through the edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from turnsmith.core.domain import Domain
from turnsmith.generators.graph import Graph

SOLO_EVERY = 10
"""One task in this many is led by a cross-functional domain alone.

Nobody asks for a logarithm because of a flight: such tools only make sense in a conversation of their own.
"""
HELPER_SHARE = 0.9


@dataclass(frozen=True)
class Aim:
    """The domains of a task, and the edge that it tries to walk."""

    lead: Domain[Any]
    helper: Domain[Any] | None
    source: str | None
    target: str
    first: bool = False
    """It is the run's first aim at one of the lead's own tools."""


class Aims:
    """Deals out lead domains in turn, each one's tools in turn, and the edges into each tool in turn."""

    def __init__(self, graph: Graph, leads: Sequence[Domain[Any]], helpers: Sequence[Domain[Any]], seed: int) -> None:
        self._helpers = {
            lead.name: {d.name: d for d in helpers if lead.primary and d.name in (lead.works_with or [d.name])}
            for lead in leads
        }
        self._primary = [domain for domain in leads if domain.primary]
        self._solo = [domain for domain in leads if not domain.primary]
        self._graph = graph
        self._edges: dict[str, list[tuple[str, list[str]]]] = {}
        for lead in leads:
            rng, edges = Random(f"aims/{seed}/{lead.name}"), []
            for target in graph:
                sources = [name for name in graph.predecessors(target) if name in lead.tools]
                if target in lead.tools or (sources and graph.nodes[target]["domain"] in self._helpers[lead.name]):
                    edges.append((target, rng.sample(sources, len(sources))))
            self._edges[lead.name] = rng.sample(edges, len(edges))

    def turn(self, index: int) -> tuple[Domain[Any], int]:
        """The domain that leads a task, and how many tasks it has led before."""
        if not (self._primary and self._solo):
            pool, turn = self._primary or self._solo, index
        elif index % SOLO_EVERY == SOLO_EVERY - 1:
            pool, turn = self._solo, index // SOLO_EVERY
        else:
            pool, turn = self._primary, index - index // SOLO_EVERY
        turn, place = divmod(turn, len(pool))
        return pool[place], turn

    def at(self, index: int, rng: Random) -> Aim:
        """The aim of one task."""
        lead, turn = self.turn(index)
        lap, place = divmod(turn, len(self._edges[lead.name]))
        target, sources = self._edges[lead.name][place]
        helper, helpers = None, self._helpers[lead.name]
        if target not in lead.tools:
            helper = helpers[self._graph.nodes[target]["domain"]]
        elif helpers and rng.random() < HELPER_SHARE:
            # The domains with most tools already get most of the aims.
            pool = list(helpers.values())
            helper = rng.choices(pool, [1 / len(domain.tools) for domain in pool])[0]
        source = sources[lap % len(sources)] if sources else None
        return Aim(lead, helper, source, target, lap == 0 and target in lead.tools)
