"""The passing episodes of a run, as conversations to train on."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from pydantic import AliasPath, BaseModel, Field
from pydantic_core import from_json, to_json

from turnsmith.core.client import Message, text_of
from turnsmith.core.dataset import Dataset
from turnsmith.core.environment import Domains
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.jsonl import read_jsonl
from turnsmith.core.task import Task
from turnsmith.evaluator.episode import nth_id
from turnsmith.evaluator.modes import restaged
from turnsmith.evaluator.runs import EPISODES, read_setup
from turnsmith.training.chats import Chat, chats


class _Line(BaseModel):
    """The little that is needed of a line of `episodes.jsonl`."""

    id: str
    passed: bool
    messages: list[Message] | None = None
    tools: list[dict[str, Any]] = Field(default=[], validation_alias=AliasPath("search", "tools"))
    """An agent that searches a catalog has other tools than the task's."""


class Passes:
    """Episodes finish in any order and tasks come in theirs, so the episodes wait in `spool` until asked for."""

    def __init__(self, run: Path, dataset: Dataset, domains: Domains, spool: IO[bytes]) -> None:
        setup = read_setup(run)
        if setup.dataset not in map(dataset.digest, [*(dataset.manifest.splits if dataset.manifest else ()), "all"]):
            raise TurnsmithError(f"{run} is a run on another dataset than {dataset.path}.")
        if setup.settings.get("replay_history"):
            raise TurnsmithError(f"{run} was played with --replay-history, so no conversation in it is the agent's.")
        self._staging = setup.settings.get("mode", "default"), setup.settings.get("policy", "plain")
        self._domains, self._spool = domains, spool
        self.places: dict[str, list[int]] = {}
        """For each task that was played, where its passing episodes are."""
        for line in read_jsonl(run / EPISODES, _Line):
            places = self.places.setdefault(line.id, [])
            if line.passed:
                messages = kept_messages(run, line.id, line.messages)
                places.append(spool.tell())
                spool.write(to_json([messages, line.tools]) + b"\n")

    def __call__(self, task: Task) -> Iterator[Chat]:
        """Each different way in which the agent passed a task."""
        task, lines = restaged(task, self._domains, *self._staging), []
        for place in self.places[task.id]:
            self._spool.seek(place)
            lines.append(self._spool.readline())
        for messages, tools in map(from_json, dict.fromkeys(lines)):
            yield from chats(task.model_copy(update={"tools": tools}) if tools else task, messages)


def kept_messages(run: Path, task_id: str, messages: list[Message] | None) -> list[Message]:
    """The conversation of a passing episode, fit to train on."""
    with suppress(LookupError, TypeError):
        if messages:
            return _plain(messages)
    raise TurnsmithError(f"{run} lacks the messages of {task_id}. Evaluate again, with --overwrite.")


def _plain(messages: list[Message]) -> list[Message]:
    """The messages without a server's own ids, reasoning and signatures."""
    ids: dict[str, str] = {}
    plain: list[Message] = []
    for message in messages:
        if message["role"] != "assistant":
            answers = {"tool_call_id": ids[message["tool_call_id"]]} if message["role"] == "tool" else {}
            plain.append({"role": message["role"], **answers, "content": message["content"]})
        elif listed := message.get("tool_calls"):
            calls = [
                {"id": ids.setdefault(entry["id"], nth_id(len(ids))), "type": "function", "function": entry["function"]}
                for entry in listed
            ]
            plain.append({"role": "assistant", "content": text_of(message) or None, "tool_calls": calls})
        else:
            plain.append({"role": "assistant", "content": text_of(message)})
    return plain
