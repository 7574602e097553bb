"""What a conversation has been about, and so what "it" and "that order" can mean."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from turnsmith.core.kinds import Entity, Kind
from turnsmith.core.shape import values_at
from turnsmith.core.task import Call, Fact
from turnsmith.core.tool import Tool


@dataclass(frozen=True, slots=True)
class Subject:
    """A value that a goal brought up."""

    kind: Kind
    value: Any
    exchange: int
    goal: int
    central: bool
    """The goal was about it, and did not merely show it in passing."""


@dataclass(slots=True)
class Focus:
    """The subjects so far. An exchange is a turn, together with the next if the assistant had to ask."""

    subjects: dict[Kind, list[Subject]] = field(default_factory=dict)
    exchange: int = 0
    goals: int = 0

    def note(self, tool: Tool, call: Call, facts: list[Fact] | None) -> None:
        """Take in a goal. Lookups are not taken in: the user never saw them."""
        for name, value in call.arguments.items():
            if (parameter := tool.parameters.get(name)) and parameter.kind:
                self._add(parameter.kind, values_at(value, ""), True)
        asked = [fact.field for fact in facts or ()]
        for position, (path, kind) in enumerate(tool.returned_kinds):
            if isinstance(kind, Entity) or path in asked or (tool.effect != "read" and "." not in path):
                self._add(kind, values_at(call.result, path), position == 0 or path in asked)
        self.goals += 1

    def near(self, kind: Kind, alive: Container[Any] | None) -> list[Any]:
        """What can go unsaid, or be called "it": the recent thing, if the very last goal was about it."""
        recent = self.recent(kind, alive)
        last = [s.value for s in self.subjects.get(kind, ()) if s.goal == self.goals - 1 and s.central]
        return recent if any(value in last for value in recent) else []

    def recent(self, kind: Kind, alive: Container[Any] | None) -> list[Any]:
        """What "that one" can mean: those in this exchange, or else in the one before."""
        subjects = self.subjects.get(kind)
        if not subjects or subjects[-1].exchange < self.exchange - 1:
            return []
        return _distinct([s for s in subjects if s.exchange == subjects[-1].exchange], alive)

    def ever(self, kind: Kind, alive: Container[Any] | None) -> list[Any]:
        """What "the one from earlier" and "all of those" can mean."""
        return _distinct(self.subjects.get(kind, []), alive)

    def copy(self) -> "Focus":
        """The focus as it stands, unaffected by later goals."""
        return Focus(dict(self.subjects), self.exchange, self.goals)

    def _add(self, kind: Kind, values: list[Any], central: bool) -> None:
        new = [Subject(kind, v, self.exchange, self.goals, central) for v in values if isinstance(v, str | int | float)]
        if new:
            self.subjects[kind] = self.subjects.get(kind, []) + new


def _distinct(subjects: list[Subject], alive: Container[Any] | None) -> list[Any]:
    return list(dict.fromkeys(s.value for s in subjects if alive is None or s.value in alive))
