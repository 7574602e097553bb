"""What a domain's recipe and its argument drawers are handed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from typing import Any, Generic, TypeVar

from turnsmith.core import grammar
from turnsmith.core.task import Persona

S = TypeVar("S")


@dataclass(slots=True)
class Scene:
    """The seeded sources of chance for one task, its date and its user."""

    rng: Random
    fake: Any
    """A Faker generator that draws from `rng`. Its date methods read the real clock: use `day` for dates."""
    today: date
    user: Persona

    def day(self, earliest: int, latest: int) -> date:
        """A date between two offsets from today, in days."""
        return self.today + timedelta(self.rng.randint(earliest, latest))

    def text(self, block: str, /, **slots: object) -> str:
        """One wording of a block of templates."""
        return grammar.fill(grammar.phrase(block, self.rng), lambda name: str(slots[name]))


@dataclass(slots=True)
class Draw(Scene, Generic[S]):
    """The scene at the moment a request is being made up."""

    state: S
    done: list[str]
    """The tools that the user has asked for so far, oldest first."""
    note: str = ""
    """For a request that `uses` a channel: what the user has to say on it."""
    args: dict[str, Any] = field(default_factory=dict)
    """The arguments drawn so far, in the order of the tool's parameters."""
    records: dict[str, Any] = field(default_factory=dict)
    """The record behind each of those arguments that is an entity."""

    @classmethod
    def within(cls, scene: Scene, state: S, done: list[str], args: Mapping[str, Any]) -> "Draw[S]":
        """A draw that shares the scene's generators."""
        return cls(scene.rng, scene.fake, scene.today, scene.user, state, done, "", dict(args), {})
