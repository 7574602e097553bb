"""Reviewing a dataset: decisions are logged as they are made, and the tasks that were kept become a new dataset."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from turnsmith.core.dataset import Dataset
from turnsmith.core.dataset_writer import claim, writing
from turnsmith.core.environment import Domains
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.jsonl import read_jsonl
from turnsmith.core.manifest import Manifest
from turnsmith.core.rewording import reworded
from turnsmith.core.rows import to_row
from turnsmith.core.task import Task
from turnsmith.validators import check_task
from turnsmith.validators.fresh import Seen, fingerprints
from turnsmith.validators.report import Problem


class Decision(BaseModel):
    """One line of the log. An edit holds the new text of every turn."""

    dataset: str
    id: str
    verdict: Literal["accept", "edit", "reject"]
    users: list[str] = []
    replies: list[str] = []
    reason: str = ""


class Review:
    """The state of a review. The log lies beside the output folder, so stopping at any point loses nothing."""

    def __init__(self, dataset: Dataset, out: Path, domains: Domains) -> None:
        self._dataset, self._out, self._domains, self._digest = dataset, out, domains, dataset.digest()
        self.log = out.with_name(f"{out.name}.review.jsonl")
        logged = list(read_jsonl(self.log, Decision, held=True)) if self.log.exists() else []
        if any(decision.dataset != self._digest for decision in logged):
            raise TurnsmithError(f"{self.log} is the review of another dataset. Choose another --out.")
        claim(out, self._manifest(), overwrite=False)
        self.decisions = {decision.id: decision for decision in logged}
        self._seen = Seen()
        for task in self._kept():
            self._seen.admit(task.id, fingerprints(task))

    def pending(self, split: str | None = None) -> Iterator[Task]:
        """The tasks that have no decision yet."""
        return (task for task in self._dataset.tasks(split) if task.id not in self.decisions)

    def reject(self, task: Task, reason: str = "") -> None:
        """Leave a task out."""
        self._record(Decision(dataset=self._digest, id=task.id, verdict="reject", reason=reason))

    def keep(self, task: Task, users: Sequence[str] = (), replies: Sequence[str] = ()) -> list[Problem]:
        """Accept a task, with new texts if they are given. If it then fails validation, nothing is recorded."""
        verdict: Literal["accept", "edit"] = "edit" if users else "accept"
        decision = Decision(dataset=self._digest, id=task.id, verdict=verdict, users=[*users], replies=[*replies])
        kept = _applied(task, decision)
        problems = check_task(kept, self._domains).problems
        if not problems and (repeat := self._seen.admit(kept.id, fingerprints(kept))):
            problems.append(Problem(check="fresh", turn=None, message=repeat))
        if not problems:
            self._record(decision)
        return problems

    def write(self) -> Counter[str]:
        """Write the tasks that have been kept so far, if there are any. Returns the number of each verdict."""
        verdicts = Counter[str](decision.verdict for decision in self.decisions.values())
        if verdicts["accept"] or verdicts["edit"]:
            old = claim(self._out, self._manifest(), overwrite=False)
            if old and sum(old.sizes.values()) > verdicts["accept"] + verdicts["edit"]:
                raise TurnsmithError(
                    f"{self._out} holds more tasks than {self.log} accounts for. Choose another --out."
                )
            with writing(self._out, self._manifest(), overwrite=True) as writer:
                for task in self._kept():
                    writer.add(to_row(task))
                for decision in self.decisions.values():
                    if decision.verdict == "reject":
                        writer.reject("review", decision.model_dump_json(include={"id", "reason"}))
        return verdicts

    def _kept(self) -> Iterator[Task]:
        for task in self._dataset if self.decisions else ():
            if (decision := self.decisions.get(task.id)) and decision.verdict != "reject":
                yield _applied(task, decision)

    def _record(self, decision: Decision) -> None:
        self.decisions[decision.id] = decision
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("a", encoding="utf-8") as file:
            file.write(decision.model_dump_json(exclude_defaults=True) + "\n")

    def _manifest(self) -> Manifest:
        source = self._dataset.manifest
        seed, inputs = source.seed if source else None, self._dataset.as_inputs()
        return Manifest(origin="review", seed=seed, config={"reviewed": self._digest}, inputs=inputs)


def _applied(task: Task, decision: Decision) -> Task:
    return reworded(task, decision.users, decision.replies, "edited") if decision.verdict == "edit" else task
