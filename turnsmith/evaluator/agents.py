"""Agents that need no model: the oracle, the idle one, recorded predictions, and a function of the user's."""

import importlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from turnsmith.core.client import Completion, Message, ServerFault
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.jsonl import read_jsonl
from turnsmith.core.task import Task, Turn
from turnsmith.evaluator.episode import Episode, as_message, as_tool_call
from turnsmith.evaluator.transcript import Played, Transcript

AgentFunction = Callable[[list[Message], list[dict[str, Any]]], Any]
"""Takes `messages` and `tools` in OpenAI's format, and returns an assistant message, or the text of one."""


class Agent(Protocol):
    """Anything that can take the next step of an episode."""

    def __call__(self, task: Task, episode: Episode) -> Completion: ...


class NoPrediction(Exception):
    """The predictions file has nothing for a task."""


def oracle(task: Task, episode: Episode) -> Completion:
    """Makes the reference calls and gives the reference reply."""
    return _recite(task.turns, episode)


def idle(task: Task, episode: Episode) -> Completion:
    """Calls nothing and says nothing."""
    return Completion({"content": ""})


class Recorded:
    """Plays back a predictions file. An id that appears several times has a prediction for each trial."""

    def __init__(self, path: Path) -> None:
        self.predictions: dict[str, list[Transcript]] = {}
        for prediction in read_jsonl(path, Transcript, held=True):
            self.predictions.setdefault(prediction.id, []).append(prediction)

    def __call__(self, task: Task, episode: Episode) -> Completion:
        if not (recorded := self.predictions.get(task.id)) or 1 < len(recorded) <= episode.trial:
            raise NoPrediction
        return _recite(recorded[episode.trial % len(recorded)].turns, episode)


@dataclass(frozen=True)
class Custom:
    """The user's own agent, which is shown the conversation and never the task."""

    function: AgentFunction

    @classmethod
    def named(cls, spec: str) -> "Custom":
        """Import `module:callable`, looking in the working directory too."""
        module, _, name = spec.partition(":")
        if not (module and name):
            raise TurnsmithError(f"Unknown agent {spec!r}. Give oracle, idle or module:callable.")
        sys.path.append(str(Path.cwd()))
        try:
            function = getattr(importlib.import_module(module.removesuffix(".py")), name)
        except Exception as error:
            raise TurnsmithError(f"Cannot load the agent {spec}: {type(error).__name__}: {error}") from error
        if not callable(function):
            raise TurnsmithError(f"The agent {spec} is not callable.")
        return cls(function)

    def __call__(self, task: Task, episode: Episode) -> Completion:
        try:
            message = self.function(list(episode.messages), episode.tools)
        except Exception as error:
            raise ServerFault(f"The agent raised {type(error).__name__}: {error}") from error
        return Completion(as_message(message))


def _recite(turns: Sequence[Turn | Played], episode: Episode) -> Completion:
    """This turn's calls and then its reply. With no user, there is one turn, and the user's calls are the agent's."""
    alone = episode.transcript.alone
    own = turns if alone else turns[episode.turn : episode.turn + 1]
    if episode.steps == 0 and (calls := [c for turn in own for c in turn.calls if alone or c.actor == "assistant"]):
        return Completion({"tool_calls": [as_tool_call(call.name, call.arguments) for call in calls]})
    return Completion(
        {"content": "" if episode.transcript.turns[-1].go_ahead else "\n".join(t.reply or "" for t in own)}
    )
