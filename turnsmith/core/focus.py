"""What a conversation has been about, and so what "it" and "that order" can mean."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from turnsmith.core.kinds import Entity, Kind
from turnsmith.core.shape import values_at
from turnsmith.core.task import Call, Fact
from turnsmith.core.tool import Tool


@dataclass(slots=True)
class Subjects:
    """Values of one kind that a goal brought up."""

    values: list[Any]
    domain: str
    exchange: int
    goal: int
    central: bool
    """The goal was about them, and did not merely show them in passing."""


@dataclass(slots=True)
class Focus:
    """The subjects so far. An exchange is a turn, together with the next if the assistant had to ask."""

    subjects: dict[Kind, list[Subjects]] = field(default_factory=dict)
    exchange: int = 0
    goals: int = 0
    last: dict[Kind, list[Any]] = field(default_factory=dict)
    """The subjects of the very last goal."""
    latest: dict[str, int] = field(default_factory=dict)
    """The last goal in each domain."""
    descriptions: tuple[tuple[int, Kind | None, str], ...] = ()
    """Each description so far: its exchange, the kind that it describes, and its words."""

    def note(self, tool: Tool, call: Call, facts: list[Fact] | None) -> None:
        """Take in a goal. Lookups are not taken in: the user never saw them."""
        self.last = {}
        for name, value in call.arguments.items():
            kind = tool.parameters[name].kind if name in tool.parameters else None
            if kind:
                self._add(tool, kind, values_at(value, ""), True)
            if (source := (call.sources or {}).get(name)) and source.call:
                self.descriptions += ((self.exchange, kind, source.words),)
        asked = [fact.field for fact in facts or ()]
        for position, (path, kind) in enumerate(tool.returned_kinds):
            if isinstance(kind, Entity) or path in asked or (tool.effect != "read" and "." not in path):
                self._add(tool, kind, values_at(call.result, path), position == 0 or path in asked)
        self.latest = {**self.latest, tool.domain: self.goals}
        self.goals += 1

    def near(self, kind: Kind, alive: Container[Any] | None) -> list[Any]:
        """What can go unsaid, or be called "it": the recent thing, if the very last goal was about it."""
        if kind not in self.last:
            return []
        recent = self.recent(kind, alive)
        last = [v for s in self.subjects[kind] if s.goal == self.goals - 1 and s.central for v in s.values]
        return recent if any(value in last for value in recent) else []

    def recent(self, kind: Kind, alive: Container[Any] | None) -> list[Any]:
        """What "that one" can mean: those in this exchange, or else in the one before."""
        subjects = self.subjects.get(kind)
        if not subjects or subjects[-1].exchange < self.exchange - 1:
            return []
        # A later goal in the domain may have brought up something that could be called the same: a zip is a file.
        if subjects[-1].goal != self.latest[subjects[-1].domain]:
            return []
        latest = subjects[-1].exchange
        return _distinct([s for s in subjects if s.exchange == latest], alive) + self._in_passing(kind, latest)

    def ever(self, kind: Kind, alive: Container[Any] | None) -> list[Any]:
        """What "the one from earlier" and "all of those" can mean."""
        subjects = self.subjects.get(kind)
        return _distinct(subjects, alive) + self._in_passing(kind, 0) if subjects else []

    def copy(self) -> "Focus":
        """The focus as it stands, unaffected by later goals."""
        return Focus(dict(self.subjects), self.exchange, self.goals, self.last, self.latest, self.descriptions)

    def _in_passing(self, kind: Kind, since: int) -> list[Any]:
        """After "the biggest file in my downloads folder", "that folder" may mean that one, whatever its key is."""
        for exchange, other, words in self.descriptions:
            if exchange >= since and other is not kind and kind.name in words and isinstance(kind, Entity):
                return [f"the {kind.name} in {words!r}"]
        return []

    def _add(self, tool: Tool, kind: Kind, values: list[Any], central: bool) -> None:
        if values and type(values[0]) is not dict:
            self.subjects[kind] = [
                *self.subjects.get(kind, ()),
                Subjects(values, tool.domain, self.exchange, self.goals, central),
            ]
            self.last[kind] = self.last.get(kind, []) + values


def _distinct(groups: list[Subjects], alive: Container[Any] | None) -> list[Any]:
    return list({value: None for group in groups for value in group.values if alive is None or value in alive})
