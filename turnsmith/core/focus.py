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
    descriptions: tuple[tuple[int, Kind, str], ...] = ()
    """Each description so far: its exchange, the kind that it describes, and its words."""

    def note(self, tool: Tool, call: Call, facts: list[Fact] | None) -> None:
        """Take in a goal. Lookups are not taken in: the user never saw them."""
        self.last = {}
        for name, value in call.arguments.items():
            if (parameter := tool.parameters.get(name)) and parameter.kind:
                self._add(parameter.kind, values_at(value, ""), True)
                if (source := (call.sources or {}).get(name)) and source.call:
                    self.descriptions += ((self.exchange, parameter.kind, source.words),)
        asked = [fact.field for fact in facts or ()]
        for position, (path, kind) in enumerate(tool.returned_kinds):
            if isinstance(kind, Entity) or path in asked or (tool.effect != "read" and "." not in path):
                self._add(kind, values_at(call.result, path), position == 0 or path in asked)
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
        latest = subjects[-1].exchange
        return _distinct([s for s in subjects if s.exchange == latest], alive) + self._in_passing(kind, latest)

    def ever(self, kind: Kind, alive: Container[Any] | None) -> list[Any]:
        """What "the one from earlier" and "all of those" can mean."""
        subjects = self.subjects.get(kind)
        return _distinct(subjects, alive) + self._in_passing(kind, 0) if subjects else []

    def copy(self) -> "Focus":
        """The focus as it stands, unaffected by later goals."""
        return Focus(dict(self.subjects), self.exchange, self.goals, self.last, self.descriptions)

    def _in_passing(self, kind: Kind, since: int) -> list[Any]:
        """After "the biggest file in my downloads folder", "that folder" may mean that one, whatever its key is."""
        for exchange, other, words in self.descriptions:
            if exchange >= since and other is not kind and kind.name in words and isinstance(kind, Entity):
                return [f"the {kind.name} in {words!r}"]
        return []

    def _add(self, kind: Kind, values: list[Any], central: bool) -> None:
        if values and type(values[0]) is not dict:
            self.subjects[kind] = [*self.subjects.get(kind, ()), Subjects(values, self.exchange, self.goals, central)]
            self.last[kind] = self.last.get(kind, []) + values


def _distinct(groups: list[Subjects], alive: Container[Any] | None) -> list[Any]:
    return list({value: None for group in groups for value in group.values if alive is None or value in alive})
