"""A domain: a state, a recipe for it, its tools, and the ways people ask for them."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from types import MethodType
from typing import Any, Generic, NoReturn, TypeVar, get_args

from turnsmith.core.draw import Scene
from turnsmith.core.errors import TurnsmithError, source_of
from turnsmith.core.faults import Fault, Intent
from turnsmith.core.kinds import Entity, Find, Kind, Shared
from turnsmith.core.policy import Rule
from turnsmith.core.request import Request
from turnsmith.core.shape import Shape, shape_of
from turnsmith.core.state import State, cloned
from turnsmith.core.task import Effect
from turnsmith.core.tool import Condition, Tool

S = TypeVar("S", bound=State)
F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Share:
    """One of a domain's values offered to other domains: a kind with the words that recall it, or a `Find`."""

    shared: Shared
    source: Kind | Find
    words: str


@dataclass(frozen=True)
class Haystack:
    """How a domain makes one result very long, for long-context tasks."""

    tool: str
    """A read tool through which some entity is found, and whose result an agent cannot narrow down."""
    grow: Callable[[Scene, Any, int], Mapping[str, Any]]
    """Adds so many plausible records to the state, and returns the arguments with which the tool lists them."""
    findable: Callable[[Any], Container[Any]] | None = None
    """The keys in a grown state that a description can single out, if few can."""


def no_recipe(_scene: Scene) -> NoReturn:
    """The recipe of a domain that has none."""
    raise TurnsmithError("This domain has no recipe for its state, so tasks cannot be generated from it.")


@dataclass(eq=False)
class Domain(Generic[S]):
    """The one declaration from which schemas, graph edges, tasks, wording and scoring all derive."""

    name: str
    state: type[S]
    recipe: Callable[[Scene], S] = no_recipe
    """Makes a starting state. Without one, records are made up from the names and types of their fields."""
    _: KW_ONLY
    rules: str = ""
    """What the assistant is told about the domain in the system prompt."""
    primary: bool = True
    """False for a cross-functional domain, which mostly follows up on what a primary one did."""
    haystack: Haystack | None = None
    works_with: Sequence[str] = ()
    """Cross-functional domains that come with this one, and the only ones that it is paired with."""
    tools: dict[str, Tool] = field(default_factory=dict, init=False)
    topics: dict[str, str] = field(default_factory=dict, init=False)
    shares: list[Share] = field(default_factory=list, init=False)
    policy: list[Rule[S]] = field(default_factory=list, init=False)
    intents: dict[str, Intent[S]] = field(default_factory=dict, init=False)
    faults: dict[str, Fault[S]] = field(default_factory=dict, init=False)
    requests: dict[str, list[Request[S]]] = field(default_factory=dict, init=False)
    """By tool. One that has none is on offer, and is never what a user asks for."""

    def tool(
        self,
        effect: Effect,
        *,
        name: str = "",
        needs: Sequence[Condition] = (),
        gives: Sequence[Condition] = (),
        creates: bool = False,
        outward: bool = False,
        substitutes: Sequence[str] = (),
        consent: bool = False,
        ends: bool = False,
        user: str = "",
    ) -> Callable[[F], F]:
        """Declare a tool.

        Args:
            effect: "read", "session" (a sign-in, a working directory) or "write".
            name: What agents call it, if not the function's name.
            needs: Conditions that are enforced before it runs.
            gives: Conditions that it establishes when called with its defaults.
            creates: The first field of its result is the key of a new record.
            outward: It reaches the outside, as a message or an order does, so that undoing it is no excuse.
            substitutes: Other tools with which an agent could reach the same state.
            consent: Policy demands that the user has heard the details and said yes.
            ends: It hands the conversation over to someone else.
            user: It is the user's own tool, and these are the words for doing it: "turn airplane mode off".
        """
        if effect not in get_args(Effect):
            raise TurnsmithError('A tool is declared with its effect: @domain.tool("read"), "write" or "session".')

        def declare(function: F) -> F:
            options = needs, gives, creates, outward, substitutes, consent, ends, user
            tool = Tool(function, self.name, effect, *options, name or function.__name__)
            if self.tools.setdefault(tool.name, tool) is not tool:
                raise TurnsmithError(f"Domain {self.name!r} has two tools named {tool.name!r}.")
            self.requests[tool.name] = []
            return function

        return declare

    def topic(self, name: str, openers: str) -> None:
        """Declare a purpose that a conversation can have, with sentences that a user might begin it with."""
        self.topics[name] = openers

    def add(self, *requests: Request[S]) -> None:
        """Declare things that people ask for."""
        for request in requests:
            name = next((t.name for t in self.tools.values() if t.function is request.function), "")
            name = name or request.function.__name__
            self._require("A request", [name])
            if unknown := sorted(set(request.topics) - set(self.topics)):
                raise TurnsmithError(f"A request for {name} names the topic {unknown[0]!r}, which is not declared.")
            request.attach(self.tools[name])
            self.requests[name].append(request)

    def rule(self, *rules: Rule[S]) -> None:
        """Declare rules of policy."""
        for rule in rules:
            self._require(f"Rule {rule.name!r}", [*rule.tools, *(fact.partition(".")[0] for fact in rule.evidence)])
            self.policy.append(rule)

    def intent(self, *intents: Intent[S]) -> None:
        """Declare what customers come about."""
        self.intents.update({intent.name: intent for intent in intents})

    def fault(self, *faults: Fault[S]) -> None:
        """Declare faults, in the order in which they are to be looked for."""
        for fault in faults:
            actions = (*fault.diagnosis, *fault.fix)
            self._require(f"Fault {fault.name!r}", [a if isinstance(a, str) else a[0] for a in actions])
            if unknown := sorted(set(fault.intents) - set(self.intents)):
                raise TurnsmithError(f"Fault {fault.name!r} names the intent {unknown[0]!r}, which is not declared.")
            self.faults[fault.name] = fault

    def _require(self, what: str, tools: Sequence[str]) -> None:
        if unknown := [name for name in tools if name not in self.tools]:
            raise TurnsmithError(f"{what} names {unknown[0]}, which is not a tool of domain {self.name!r}.")

    @cached_property
    def governed(self) -> bool:
        """Whether it has a policy that an agent can break."""
        demands = (tool.consent or not all(need.enforced for need in tool.needs) for tool in self.tools.values())
        return bool(self.policy) or any(demands)

    def share(self, shared: Shared, source: Kind | Find, words: str = "") -> None:
        """Offer other domains a kind of value, by the words that recall it, or a value that can be looked up."""
        self.shares.append(Share(shared, source, words))

    def load(self, config: Any) -> S:
        """A live state from its JSON."""
        return self.state.model_validate(config)

    def dump(self, state: S) -> dict[str, Any]:
        """A state as JSON that shares nothing with it."""
        return state.model_dump(mode="json")

    def copy(self, state: S) -> S:
        """An independent copy of a state."""
        copy: S = cloned(state)
        return copy

    @property
    def files(self) -> set[str]:
        """The source files of its tools and its recipe, which are where to look when something in it crashes."""
        functions = (self.recipe, *(tool.function for tool in self.tools.values()))
        return {source_of(function)[0] for function in functions if not isinstance(function, MethodType)}

    @cached_property
    def shape(self) -> Shape:
        """The shape of the state."""
        return shape_of(self.state)

    @cached_property
    def references(self) -> list[tuple[str, Entity]]:
        """Each place in the state that holds an entity's key."""
        return [(path, kind) for path, kind in self.shape.kinds() if isinstance(kind, Entity)]

    @cached_property
    def entities(self) -> tuple[Entity, ...]:
        """The kinds whose records this domain's state holds."""
        taken = [p.kind for tool in self.tools.values() for p in tool.parameters.values()]
        returned = [kind for tool in self.tools.values() for _, kind in tool.returned_kinds]
        kinds = [*(kind for _, kind in self.references), *taken, *returned]
        return tuple(dict.fromkeys(kind for kind in kinds if isinstance(kind, Entity)))
