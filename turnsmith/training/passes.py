"""The passing episodes of a run, as conversations to train on."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from pydantic_core import from_json, to_json

from turnsmith.core.client import Message, text_of
from turnsmith.core.dataset import Dataset
from turnsmith.core.environment import Domains, Environment
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task
from turnsmith.evaluator.modes import restaged
from turnsmith.evaluator.replaying import follow
from turnsmith.evaluator.runs import read_results, read_setup
from turnsmith.evaluator.states import Ledger
from turnsmith.evaluator.verdict import Outcome
from turnsmith.training.chats import Chat, call_messages, chats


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
        for result in read_results(run):
            places = self.places.setdefault(result.id, [])
            if result.passed:
                if result.dialogue is None:
                    raise TurnsmithError(f"{run} does not hold its messages. Evaluate again, with --overwrite.")
                places.append(spool.tell())
                calls = [(call.name, call.arguments, call.actor) for turn in result.turns for call in turn.calls]
                spool.write(to_json([result.dialogue, calls]) + b"\n")

    def __call__(self, task: Task) -> Iterator[Chat]:
        """Each different way in which the agent passed a task."""
        seen: list[list[Message]] = []
        task = restaged(task, self._domains, *self._staging)
        if self.places[task.id]:
            # Results are had by replaying, so a domain that has changed since must be noticed.
            reference = Ledger(Environment.start(task, self._domains), task.domains)
            for turn in task.turns:
                follow(task, reference, turn)
        for place in self.places[task.id]:
            self._spool.seek(place)
            if (messages := self._messages(task, *from_json(self._spool.readline()))) not in seen:
                seen.append(messages)
                yield from chats(task, messages)

    def _messages(self, task: Task, dialogue: list[Message], calls: list[Any]) -> list[Message]:
        """A run cuts long results short, so the calls are made again. A server's own ids and reasoning are dropped."""
        env, made = Environment.start(task, self._domains), 0
        outcomes = [Outcome(name=n, arguments=a, actor=actor, result=env.call(n, a)[0]) for n, a, actor in calls]
        own = [outcome for outcome in outcomes if outcome.actor == "assistant"]
        messages: list[Message] = [{"role": "system", "content": task.system}] if task.system else []
        for message in dialogue:
            if count := len(message.get("tool_calls", ())):
                messages += call_messages(own[made : made + count], made, text_of(message) or None)
                made += count
            else:
                messages.append(
                    message if message["role"] == "user" else {"role": "assistant", "content": text_of(message)}
                )
        return messages
