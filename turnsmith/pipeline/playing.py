"""Working through a task by hand, with the moves so far kept in a file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from turnsmith.api_codebase import Catalog
from turnsmith.core.client import Message
from turnsmith.core.dataset import Data, load
from turnsmith.core.environment import Domains
from turnsmith.core.errors import TurnsmithError, explain
from turnsmith.core.files import read_text, replacing
from turnsmith.core.task import Task
from turnsmith.evaluator.episode import Episode, Rules, as_tool_call
from turnsmith.evaluator.scoring import score
from turnsmith.evaluator.transcript import Attempt, Played
from turnsmith.evaluator.verdict import Score


class Session(BaseModel):
    """A session file. It holds nothing of the task's answers, and it is also a prediction for the task."""

    id: str
    moves: list[Message] = []
    turns: list[Played] = []


def read_session(path: Path) -> Session | None:
    """The session in a file, if the file exists."""
    try:
        return Session.model_validate_json(read_text(path)) if path.exists() else None
    except ValidationError as error:
        raise TurnsmithError(f"{path} is not a session of `turnsmith play`: {explain(error)}") from None


def open_game(data: Data, task: str | None, session: Path | None, domains: Iterable[str]) -> "Game":
    """The game of a task: the one named, or else the session's, or else the first of the test split."""
    dataset, saved = load(data), read_session(session) if session else None
    task = task or (saved.id if saved else None)
    first = "test" if dataset.manifest and "test" in dataset.manifest.splits else None
    return Game(dataset.find(task) if task else next(dataset.tasks(first)), Catalog(domains), session)


def verdict(scored: Score) -> list[str]:
    """A score in words."""
    passed = sum(turn.passed for turn in scored.turns)
    failed = [(number, turn) for number, turn in enumerate(scored.turns, 1) if not turn.passed]
    return [
        f"{'PASSED' if scored.passed else 'FAILED'}: {passed} of {len(scored.turns)} turns are right.",
        *(f"  turn {number}, {turn.failure}: {'; '.join(turn.reasons)}" for number, turn in failed),
    ]


class Game:
    """An episode whose agent is a person, or a script that runs one command for each move."""

    def __init__(self, task: Task, domains: Domains, path: Path | None = None) -> None:
        self._task, self._domains, self._path = task, domains, path
        self._session = (path and read_session(path)) or Session(id=task.id)
        if self._session.id != task.id:
            raise TurnsmithError(f"{path} is a session of task {self._session.id}, not of {task.id}.")
        self.episode = Episode(task, domains, Rules())
        self.offers = {len(self.episode.messages) - 1: self.episode.tools}
        """By the place of each message from the user: the tools that were on offer once it had been said."""
        for move in self._session.moves:
            self._step(move)
        self._save()

    def call(self, lines: list[str]) -> None:
        """Make calls, each written as a tool's name and then its arguments as a JSON object."""
        attempts = []
        for line in lines:
            name, brace, arguments = line.strip().partition("{")
            attempts.append(Attempt(name=name.strip(), arguments=brace + arguments))
            if not isinstance(attempts[-1].arguments, dict) or len(name.split()) != 1:
                raise TurnsmithError(
                    f'Write a call as: tool_name {{"parameter": "value"}}. Nothing was run for: {line}'
                )
        self._move({"tool_calls": [as_tool_call(attempt.name, attempt.arguments) for attempt in attempts]})

    def use(self, name: str, arguments: dict[str, Any]) -> tuple[str, bool]:
        """Make one call. Returns its result as JSON, and whether it was refused."""
        self._move({"tool_calls": [as_tool_call(name, arguments)]})
        result: str = self.episode.messages[-1]["content"]
        return result, result.startswith('{"error":')

    def reply(self, text: str) -> None:
        """Answer the user."""
        self._move({"content": text})

    def score(self) -> Score:
        """The score of what has been played."""
        return score(self._task, self.episode.transcript, self._domains)

    def _move(self, message: Message) -> None:
        if self.episode.done:
            raise TurnsmithError("This conversation is over. Start another with a new session file.")
        self._step(message)
        self._session.moves.append(message)
        self._save()

    def _step(self, message: Message) -> None:
        self.episode.step(message)
        if self.episode.messages[-1]["role"] == "user":
            self.offers[len(self.episode.messages) - 1] = self.episode.tools

    def _save(self) -> None:
        if self._path:
            self._session.turns = self.episode.transcript.turns
            with replacing(self._path) as file:
                file.write(self._session.model_dump_json() + "\n")
