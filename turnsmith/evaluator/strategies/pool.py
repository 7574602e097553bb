"""The tools that an agent has found so far in a catalog."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from pydantic_core import to_json

from turnsmith.catalogs.catalog import ApiCatalog
from turnsmith.catalogs.ranking import Retriever, Scores, best
from turnsmith.catalogs.virtual import VirtualApis
from turnsmith.core.task import tool_name
from turnsmith.evaluator.strategies.driver import Driver, Schema
from turnsmith.evaluator.transcript import Attempt, OutsideCall


@dataclass
class Library:
    """A catalog with its index and its virtual APIs, which all the episodes of a run share."""

    catalog: ApiCatalog
    retriever: Retriever
    apis: VirtualApis
    planted: frozenset[int] = frozenset()
    """Tools that are in it only because some task needs them. Other tasks do not see them."""
    positions: dict[str, int] = field(init=False)
    of_domains: list[int] = field(init=False)

    def __post_init__(self) -> None:
        self.positions = {name: at for at, name in enumerate(self.catalog.functions)}
        self.of_domains = [at for at, api in enumerate(self.catalog.apis) if api.domain]


class Pool:
    """The newest finds come first, and push the oldest out."""

    def __init__(self, library: Library, driver: Driver, size: int) -> None:
        self.library, self.size, self._driver = library, size, driver
        self.held: list[int] = []

    def begin_turn(self) -> None:
        """Hide what this turn withholds, the tools of other tasks, and APIs that are named like this task's own."""
        task, apis = self._driver.task, self.library.catalog.apis
        own = {tool_name(tool): tool for tool in self._driver.episode.own_tools}
        self.visible = np.ones(len(apis), bool)
        self.visible[list(self.library.planted)] = False
        self.visible[[at for tool in task.tools if (at := self.library.positions.get(tool_name(tool))) is not None]] = 0
        self._own: dict[int, Schema] = {}
        for at in (at for at in self.library.of_domains if apis[at].domain in task.domains):
            self.visible[at] = apis[at].name in own
            if self.visible[at]:
                self._own[at] = own.pop(apis[at].name)
        self.held = [at for at in self.held if self.visible[at]]

    def scores(self, query: str) -> Scores:
        """The retriever's scores, with the lowest for what is hidden."""
        return np.where(self.visible, self.library.retriever.scores(query), np.float32(-np.inf))

    def retrieve(self, query: str, count: int) -> list[int]:
        """Add the best APIs for a query, and return them."""
        scores = self.scores(query)
        found = [at for at in best(scores, count) if scores[at] > 0]
        self.add(found)
        return found

    def add(self, positions: list[int]) -> None:
        """Put APIs at the front."""
        self.keep(positions)
        self._driver.note("found", ", ".join(map(self.name, positions)))

    def keep(self, positions: Iterable[int]) -> None:
        """Move APIs to the front, with no event."""
        self.held = list(dict.fromkeys([*positions, *self.held]))[: self.size]

    def named(self, names: Iterable[str]) -> list[int]:
        """Those in the pool that have these names."""
        wanted = set(names)
        return [at for at in self.held if self.name(at) in wanted]

    def name(self, position: int) -> str:
        """What the agent calls an API."""
        return tool_name(self._own[position]) if position in self._own else self.library.catalog.functions[position]

    def schema(self, position: int) -> Schema:
        """A task's own tool is shown as the task describes it."""
        return self._own.get(position) or self.library.catalog.schema(position)

    def call(self, attempt: Attempt) -> OutsideCall:
        """Answer a call to an API that is not the task's."""
        api = self.library.catalog.apis[self.library.positions[attempt.name]]
        reply = self.library.apis.call(api, attempt.arguments)
        arguments, result = to_json(attempt.arguments).decode(), to_json(reply.result).decode()
        self._driver.note("called", f"{attempt.name} {arguments:.500} -> ({reply.origin}) {result:.500}")
        return OutsideCall(
            name=attempt.name, arguments=attempt.arguments, result=reply.result, origin=reply.origin, writes=api.writes
        )
