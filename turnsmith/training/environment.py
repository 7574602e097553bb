"""The RL environment: an episode that pays the scorer's verdict at the end of each turn and of the task."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from turnsmith.core.client import Message
from turnsmith.core.environment import Domains
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task
from turnsmith.evaluator.episode import Episode, Rules, as_message
from turnsmith.evaluator.scoring import score
from turnsmith.evaluator.verdict import TurnScore
from turnsmith.training.chats import play_reference


@dataclass(frozen=True)
class Observation:
    """All that the agent may see, in OpenAI's format. The tools can change from one turn to the next."""

    messages: list[Message]
    tools: list[dict[str, Any]]


@dataclass(frozen=True)
class Step:
    """What came of one assistant message."""

    observation: Observation
    verdict: TurnScore | None = None
    """The scorer's, with its reasons, if the message ended a turn."""
    task_reward: float | None = None
    """None until the episode is over; then 1 if every turn passed, and 0 if not."""

    @property
    def reward(self) -> float:
        """1 if the message ended a turn that passed, and otherwise 0."""
        return float(self.verdict is not None and self.verdict.passed)

    @property
    def done(self) -> bool:
        """Whether the episode is over."""
        return self.task_reward is not None


class RLEnvironment:
    """Plays one episode at a time. For several at once, give each its own `copy.copy` of this."""

    def __init__(self, tasks: Callable[[int], Task], domains: Domains, rules: Rules) -> None:
        self.tasks, self._domains, self._rules = tasks, domains, rules
        self._next = 0
        self._playing: tuple[Task, Episode] | None = None

    @property
    def task(self) -> Task:
        """The task being played. It holds the answers, so keep it from the agent."""
        return self._current()[0]

    def reset(self, index: int | None = None, *, turn: int = 0) -> Observation:
        """Begin a task: the next, or the one with an index, which is always the same.

        With `turn`, the turns before that one have been played by the reference.
        """
        index = self._next if index is None else index
        if index < 0:
            raise TurnsmithError("A task's index cannot be negative.")
        task = self.tasks(index)
        if not 0 <= turn < (1 if task.has_faults else len(task.turns)):
            raise TurnsmithError(f"Task {task.id} cannot begin at turn {turn}.")
        episode = Episode(task, self._domains, self._rules)
        play_reference(task, episode, turn)
        self._next, self._playing = index + 1, (task, episode)
        return Observation(list(episode.messages), episode.tools)

    def step(self, message: Message | BaseModel | str) -> Step:
        """Take an assistant message, with or without `tool_calls`, or just its text."""
        return self._advance(lambda episode: episode.step(as_message(message)))

    def cut_off(self, reason: str = "the agent ran out of tokens") -> Step:
        """End the episode early. The current turn fails, and so does the task."""
        return self._advance(lambda episode: episode.cut_off(reason))

    def _advance(self, move: Callable[[Episode], None]) -> Step:
        task, episode = self._current()
        if episode.done:
            raise TurnsmithError("The episode is over. Call reset.")
        number = episode.turn
        move(episode)
        seen = Observation(list(episode.messages), episode.tools)
        # A repair follows no script, so it has one verdict, at its end.
        if not episode.done and (task.has_faults or episode.turn == number):
            return Step(seen)
        scored = score(task, episode.transcript, self._domains, turns=None if episode.done else number + 1)
        return Step(
            seen, scored.turns[0 if task.has_faults else number], float(scored.passed) if episode.done else None
        )

    def _current(self) -> tuple[Task, Episode]:
        if self._playing is None:
            raise TurnsmithError("No episode has begun. Call reset.")
        return self._playing
