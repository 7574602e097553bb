"""Policy: rules that tools do not enforce. Each is declared once, and gives both its text and its predicate."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic

from turnsmith.core.changes import same_arguments
from turnsmith.core.draw import S

Arguments = Mapping[str, Any]


@dataclass(eq=False)
class Rule(Generic[S]):
    """A business rule on some write tools. Its functions get the state before the call, and the parsed arguments."""

    name: str
    text: str
    """The rule as the agent reads it. It must be enough to decide every case."""
    tools: Sequence[str]
    _: KW_ONLY
    allows: Callable[[S, Arguments], object] | None = None
    sets: Mapping[str, Callable[[S, Arguments], Any]] | None = None
    """Arguments whose one right value the rule decides."""
    evidence: Sequence[str] = ()
    """The facts that decide it, each as "tool.field". The tool gets the request's arguments of the same name."""
    declines: str = ""
    """How the assistant refuses; `{}` is the first fact. Without this, no user asks to break the rule."""
    reasons: Sequence[str] = ()
    """Words that give the reason for a refusal as well as that fact does."""

    def permits(self, state: S, arguments: Arguments) -> bool:
        """Whether a call keeps to the rule."""
        decided = (self.sets or {}).items()
        return all(same_arguments(arguments[name], value(state, arguments)) for name, value in decided) and (
            not self.allows or bool(self.allows(state, arguments))
        )
