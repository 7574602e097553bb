"""A plan: the meaning of a conversation, already executed but not yet worded."""

from dataclasses import dataclass, field
from typing import Any, Literal

from turnsmith.core.descriptions import Row
from turnsmith.core.draw import Scene
from turnsmith.core.environment import Environment
from turnsmith.core.kinds import Choice
from turnsmith.core.policy import Rule
from turnsmith.core.request import If, Request
from turnsmith.core.task import Call, Fact, Gap, Proviso, Source
from turnsmith.core.tool import Condition

Link = Literal["topic", "follow", "bridge", "back", "again", "reverse", "fallback", "parallel", "every"]
"""How a goal relates to what came before it."""


class Unfit(Exception):
    """The request makes no sense at this point of this conversation; the walk tries another."""


@dataclass(slots=True)
class Step:
    """One goal, with the calls that reach it."""

    request: Request[Any]
    link: Link
    exchange: int
    before: Environment
    after: Environment
    ready: Environment = field(init=False)
    """The environment just before the goal's own call."""
    call: Call = field(init=False)
    """The call that delivers the goal; if its proviso fails, the call that shows so."""
    calls: list[Call] = field(default_factory=list)
    arguments: dict[str, Any] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    records: dict[str, Any] = field(default_factory=dict)
    unsaid: set[str] = field(default_factory=set)
    """Parameters whose values are so present that the wording may leave them out."""
    facts: list[Fact] = field(default_factory=list)
    look_alikes: list[Row] = field(default_factory=list)
    known: list[Any] = field(default_factory=list)
    """Values that the user shows they know by asking this."""
    met: list[tuple[Condition, Request[Any], Call]] = field(default_factory=list)
    proviso: tuple[If, Proviso, Any] | None = None
    """The declared test, its instance, and the number that was found."""
    slip: tuple[str, str] | None = None
    """A parameter, and the wrong words that the user says for it before correcting them."""
    gap: Gap | None = None
    evidence: list[Call] = field(default_factory=list)
    declined: Rule[Any] | None = None
    """The rule that forbids it. `call` is then what was asked for, and is not among `calls`."""
    rest: list[Any] = field(default_factory=list)
    """After "all my orders": the keys that are still to get a call."""
    first_thought: "Step | None" = None

    @property
    def verbatim(self) -> list[Any]:
        """Arguments that must keep their case even at the start of a sentence, such as a username."""
        kinds = self.request.parameter_kinds
        return [value for name, value in self.arguments.items() if not isinstance(kinds[name], Choice)]

    @property
    def ends_turn(self) -> bool:
        """Whether another request after it in the same message would be hard to follow."""
        special = self.gap or self.proviso or self.slip or self.declined or self.first_thought
        return bool(special) or self.link in ("again", "fallback", "every") or self.request.tool.ends

    @property
    def happened(self) -> bool:
        """Whether the request was carried out."""
        return not (self.call.refused or self.declined) and not (self.proviso and not self.proviso[1].holds)


@dataclass(slots=True)
class Plan:
    """The steps of a conversation, in order."""

    scene: Scene
    start: Environment
    opener: str
    """Templates of a sentence that gives the conversation's purpose."""
    steps: list[Step]

    def exchanges(self) -> list[list[Step]]:
        """The steps that the user asks for together."""
        return [[step for step in self.steps if step.exchange == n] for n in range(self.steps[-1].exchange + 1)]
