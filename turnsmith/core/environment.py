"""An environment: the live states of a task's domains, on which calls run."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any, Self

from pydantic import ValidationError

from turnsmith.core.domain import Domain
from turnsmith.core.errors import Refusal, TurnsmithError, explain
from turnsmith.core.kinds import Entity
from turnsmith.core.policy import Rule
from turnsmith.core.state import State
from turnsmith.core.task import Scenario, Task
from turnsmith.core.tool import Condition, Tool

Domains = Mapping[str, Domain[Any]]


class BadConfig(TurnsmithError):
    """A task's `initial_config` is not a state of its domain."""


@dataclass(slots=True)
class Environment:
    """States by domain name. `call` changes them in place, and `after` leaves them as they are."""

    domains: Domains
    tools: Mapping[str, Tool]
    states: dict[str, State]

    @classmethod
    def of(cls, domains: Iterable[Domain[Any]], states: dict[str, State]) -> Self:
        """An environment over ready-made states."""
        chosen = tuple(domains)
        return cls({domain.name: domain for domain in chosen}, tools_of(chosen), states)

    @classmethod
    def start(cls, task: Task, domains: Domains, only: Sequence[str] | None = None) -> Self:
        """The environment in which a task begins, or the part of it that holds some of its domains."""
        states = {}
        for name in task.domains if only is None else only:
            if name not in domains:
                raise TurnsmithError(f"Task {task.id} needs the domain {name!r}. Pass its file with --domains.")
            if name not in task.initial_config:
                raise BadConfig(f"initial_config has no state for {name!r}")
            try:
                states[name] = domains[name].load(task.initial_config[name])
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                cause = explain(error) if isinstance(error, ValidationError) else repr(error)
                raise BadConfig(f"initial_config is not a valid {name} state: {cause}") from None
        return cls.of((domains[name] for name in states), states)

    @property
    def today(self) -> date:
        """The date on the states' clocks."""
        return next(iter(self.states.values())).today

    def call(self, name: str, arguments: Any) -> tuple[Any, bool]:
        """Run a call. Returns its JSON result and whether it was refused."""
        tool = self.tools.get(name)
        if tool is None:
            return {"error": f"There is no tool named {name!r}."}, True
        try:
            return tool.run(self.states[tool.domain], arguments), False
        except Refusal as refusal:
            return {"error": str(refusal)}, True

    def dump(self, domain: str) -> dict[str, Any]:
        """One state as JSON."""
        return self.domains[domain].dump(self.states[domain])

    def after(self, name: str, arguments: Any) -> tuple[Self, Any, bool]:
        """Run a call on a copy of the state that it may change. Returns that environment, and what `call` does."""
        tool = self.tools.get(name)
        following = self
        if tool and tool.effect != "read":
            copy = self.domains[tool.domain].copy(self.states[tool.domain])
            following = type(self)(self.domains, self.tools, {**self.states, tool.domain: copy})
        return following, *following.call(name, arguments)

    def copy(self) -> Self:
        """An environment that shares nothing with this one."""
        states = {name: self.domains[name].copy(state) for name, state in self.states.items()}
        return type(self)(self.domains, self.tools, states)

    def unmet(self, name: str) -> list[Condition]:
        """The conditions of policy that a tool needs and that do not hold."""
        tool = self.tools[name]
        return [need for need in tool.needs if not need.enforced and not need.holds(self.states[tool.domain])]

    def breaches(self, name: str, arguments: Any) -> list[Rule[Any]]:
        """The rules that a call would break. It must be one that its tool accepts."""
        tool = self.tools[name]
        if not (rules := [rule for rule in self.domains[tool.domain].policy if name in rule.tools]):
            return []
        parsed = {p.name: p.default for p in tool.parameters.values() if not p.required} | tool.parse(arguments)
        return [rule for rule in rules if not rule.permits(self.states[tool.domain], parsed)]

    def unrepaired(self, scenario: Scenario) -> list[str]:
        """The scenario's faults that remain or, with none left, its intent if that is still not solved."""
        name, domain = next(iter(self.domains.items()))
        try:
            faults, state = [domain.faults[fault] for fault in scenario.faults], self.states[name]
            if remaining := [fault.name for fault in faults if not fault.fixed(state)]:
                return remaining
            solved = any(fault.escalates for fault in faults) or domain.intents[scenario.intent].solved(state)
        except (LookupError, StopIteration, ArithmeticError) as error:
            raise BadConfig(f"the scenario and initial_config do not fit the {name} domain: {error!r}") from error
        return [] if solved else [scenario.intent]

    def index(self, kind: Entity) -> dict[Any, Any]:
        """The records of an entity by key, from whichever state holds them."""
        for name, domain in self.domains.items():
            if kind in domain.entities:
                return kind.index(self.states[name])
        return {}


@lru_cache(maxsize=256)
def tools_of(domains: tuple[Domain[Any], ...]) -> dict[str, Tool]:
    """The tools of several domains by name, which must not clash."""
    tools: dict[str, Tool] = {}
    for domain in domains:
        for name, tool in domain.tools.items():
            if tools.setdefault(name, tool) is not tool:
                raise TurnsmithError(f"Domains {tools[name].domain!r} and {domain.name!r} both have a tool {name!r}.")
    return tools
