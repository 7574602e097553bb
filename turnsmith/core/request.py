"""A request: one thing that people ask of a tool, with the words for asking and for answering."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Generic

from turnsmith.core import grammar
from turnsmith.core.draw import Draw, S
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.kinds import Find, Kind, Shared
from turnsmith.core.tool import Tool


@dataclass(eq=False)
class If:
    """A number on which people make a request depend: `If("get_quote", "price", "below", "it's under {}")`.

    The tool's arguments are those of the same name in the request, and `{}` is the threshold.
    """

    tool: str
    field: str
    test: str
    words: str
    says: str = "It's {} right now, so I've left things as they are."
    """The reply when the test fails, in which `{}` is the number."""


@dataclass(eq=False)
class Fallback:
    """A first choice that the tool will refuse, and the words in which the user gives a second."""

    parameter: str
    refused: Callable[[Draw[Any]], Any]
    """Draws the first choice, or None if there is none. The other arguments are in `args`."""
    asks: str
    says: str = "That was refused."


def before(*tools: str) -> Callable[[Draw[Any]], bool]:
    """A `when` for what nobody asks once they have asked for one of these tools."""
    names = frozenset(tools)
    return lambda c: names.isdisjoint(c.done)


@dataclass(eq=False)
class Request(Generic[S]):
    """See `docs/domains.md` for each field in use."""

    function: Callable[..., Any]
    _: KW_ONLY
    asks: str
    says: str | Callable[[Any], str]
    """The reply, or a function from the JSON result to it."""
    each: str = ""
    """How the reply gives one row of a list."""
    answer: str = ""
    """Paths, separated by spaces, to the short facts in the result that the reply must give."""
    shows: str = ""
    """Paths to long content that must have been fetched."""
    topics: Sequence[str] = ()
    weight: float = 1
    why: str = ""
    fixed: Mapping[str, Any] = field(default_factory=dict)
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    draw: Mapping[str, Callable[[Draw[S]], Any]] = field(default_factory=dict)
    only: Mapping[str, Callable[[Draw[S], Any], object]] = field(default_factory=dict)
    when: Callable[[Draw[S]], object] | None = None
    keep: Callable[[Draw[S]], object] | None = None
    reverses: Sequence[str] = ()
    dismisses: bool = False
    last: bool = False
    again: str = ""
    gaps: Mapping[str, str] = field(default_factory=dict)
    offer: str = ""
    ifs: Sequence[If] = ()
    fallback: Fallback | None = None
    notes: Mapping[str, str] = field(default_factory=dict)
    uses: str = ""
    confirms: str = ""
    """For a tool that needs consent: what the assistant is about to do, as an imperative with the slots of `says`."""
    every: Mapping[str, Find] = field(default_factory=dict)
    """By parameter: words for all the rows that a `Find` fits, each of which then gets a call."""
    tool: Tool = field(init=False)

    def attach(self, tool: Tool) -> None:
        """Tie the request to its tool, refusing names that the tool does not have."""
        self.tool = tool
        spoken = [self.asks, self.again, self.offer, *self.gaps.values(), self.fallback.asks if self.fallback else ""]
        named = {*self.fixed, *self.kinds, *self.draw, *self.only, *self.gaps, *self.every}
        named.update(*(template.slots for block in spoken for template in grammar.templates(block)))
        if unknown := sorted(named - set(tool.parameters)):
            raise TurnsmithError(f"A request for {tool.name} names {unknown[0]!r}, which is not a parameter of it.")
        if optional := [name for name in self.gaps if not tool.parameters[name].required]:
            raise TurnsmithError(f"A request for {tool.name} has a gap for {optional[0]!r}, which has a default.")
        if tool.effect == "read" and not (self.answer or self.shows):
            raise TurnsmithError(f"A request for {tool.name} needs `answer` or `shows`: nothing else can score a read.")

    @cached_property
    def parameter_kinds(self) -> dict[str, Kind]:
        """The kind of each parameter in this request."""
        return {name: self.kinds.get(name) or p.kind or Kind(name) for name, p in self.tool.parameters.items()}

    @cached_property
    def bridges(self) -> bool:
        """Whether it builds on what another domain has done."""
        return bool(self.uses) or any(isinstance(kind, Shared) for kind in self.parameter_kinds.values())

    @cached_property
    def told(self) -> list[str]:
        """The paths in the result that every user who made this request has heard about."""
        if callable(self.says):
            return self.answer.split()
        said, in_rows = (set().union(*(t.slots for t in grammar.templates(block))) for block in (self.says, self.each))
        return sorted({*self.answer.split(), *said, *(f"{rows}.{name}" for rows in said for name in in_rows)})
