"""Asking the model within one episode: the budget, the limits on a request, and the record of what happened."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from turnsmith.core.client import Completion, Message
from turnsmith.core.task import Task
from turnsmith.evaluator.agents import Agent
from turnsmith.evaluator.episode import Episode, calls_in, read_call
from turnsmith.evaluator.runs import Event
from turnsmith.evaluator.strategies.fitting import fitted, tokens

Schema = dict[str, Any]


class OutOfBudget(Exception):
    """A turn has had all the requests that it is allowed."""


@dataclass
class Driver:
    """Every request of a strategy goes through here, whichever of its agents makes it."""

    agent: Agent
    task: Task
    episode: Episode
    room: int
    """Tokens that one request may hold."""
    watch: Callable[[Event], None]
    left: int = 0
    costs: list[Completion] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    def ask(self, messages: list[Message], tools: list[Schema]) -> Message:
        """The model's next message."""
        if self.left <= 0:
            raise OutOfBudget
        self.left -= 1
        shown = fitted(messages, self.room - tokens(tools))
        if shown is not messages:
            self.note("trimmed", "the conversation was cut to fit the context")
        self.costs.append(self.agent(self.task, self.episode.showing(shown, tools)))
        return self.costs[-1].message

    def note(self, kind: Any, text: str) -> None:
        """Record an event."""
        self.events.append(Event(kind=kind, turn=self.episode.turn, text=text[:2000]))
        self.watch(self.events[-1])


def function(name: str, description: str, /, **parameters: Schema) -> Schema:
    """One of a strategy's own tools. Its first parameter is required."""
    schema = {"type": "object", "properties": parameters, "required": list(parameters)[:1]}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": schema}}


def calls_to(name: str, message: Message) -> list[tuple[Any, dict[str, Any]]]:
    """The entry and the arguments of each call to one tool in a message."""
    read = ((entry, read_call(entry, "")[0]) for entry in calls_in(message))
    return [(entry, c.arguments if isinstance(c.arguments, dict) else {}) for entry, c in read if c.name == name]


def names_in(value: Any) -> list[str]:
    """A list of names, which a model may also give as one bare name."""
    return [str(name) for name in (value if isinstance(value, list) else [value]) if name is not None]
