"""Faults that a customer and an agent repair together, and the complaints that they cause."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic

from turnsmith.core.draw import S, Scene

Action = str | tuple[str, Callable[[Any], dict[str, Any]]]
"""A tool's name; with a function from the state to its arguments, if it takes any."""


@dataclass(eq=False)
class Intent(Generic[S]):
    """What a customer comes about."""

    name: str
    _: KW_ONLY
    complaints: str
    """Templates of the opening sentences."""
    knows: Callable[[Scene, S], str]
    """All else that the customer can tell: who they are, and what they will accept. It must not betray the faults."""
    solved: Callable[[S], object]
    opening: Sequence[Action] = ()
    """What the agent does first, whatever is wrong: identify the customer."""


@dataclass(eq=False)
class Fault(Generic[S]):
    """One atomic fault. A task has at most one from each group, and repairs them in the order of declaration."""

    name: str
    _: KW_ONLY
    group: str
    intents: Sequence[str]
    """The intents that it keeps from being solved."""
    setup: Callable[[Scene, S], None]
    fixed: Callable[[S], object]
    """True whenever the fault is absent."""
    diagnosis: Sequence[Action]
    """Reads, by either side, that show it."""
    fix: Sequence[Action]
    guide: str
    """A line of the troubleshooting guide: what shows the fault, and what to do about it."""
    escalates: bool = False
    """Only a person can repair it. It comes alone, and `fixed` holds once the customer has been handed over."""
