"""Contamination: which tasks of one set are in another, in their plan or in their words."""

from collections.abc import Iterable

from pydantic import BaseModel

from turnsmith.core.dataset import Data, load
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task
from turnsmith.validators.fresh import ID, PLAN, Fingerprints, Repeat, Seen, fingerprints


class Leak(BaseModel):
    """A task that the reference has too."""

    id: str
    plan: str | None = None
    """The reference's task that makes the same calls with the same arguments."""
    wording: str | None = None
    """The reference's task whose questions are the same, or nearly."""


class Contamination(BaseModel):
    """What a set of tasks shares with a reference, such as a training set."""

    reference: int
    checked: int = 0
    same_shape: int = 0
    """Tasks whose sequence of tools the reference has. That is no leak, unless shapes were to be held out."""
    leaks: list[Leak] = []


class Reference:
    """Tasks to compare others with, by content: unrelated datasets can have the same ids."""

    def __init__(self, tasks: Iterable[Task]) -> None:
        self._seen, self.size = Seen(), 0
        self.shapes: set[int] = set()
        for task in tasks:
            self._seen.add(task.id, _content(task))
            self.shapes.add(hash(task.shape))
            self.size += 1

    def repeats(self, task: Task) -> list[Repeat]:
        """Each way in which a task is among these."""
        return self._seen.repeats(_content(task))


def contamination(
    reference: Data, other: Data | None = None, *, reference_split: str | None = None, split: str | None = None
) -> Contamination:
    """Find the tasks of `other` that `reference` has too. Given one dataset, it checks test against train."""
    known = load(reference)
    if other is None:
        reference_split, split = reference_split or "train", split or "test"
        if "all" in (split, reference_split) or split == reference_split:
            raise TurnsmithError("Within one dataset, choose two different splits. `stats` counts all its repeats.")
    checked = (known if other is None else load(other)).only(split)
    index = Reference(known.only(reference_split))
    found = Contamination(reference=index.size)
    for task in checked:
        found.checked += 1
        found.same_shape += hash(task.shape) in index.shapes
        if shared := {"plan" if repeat.what == PLAN else "wording": repeat.of for repeat in index.repeats(task)}:
            found.leaks.append(Leak(id=task.id, **shared))
    return found


def _content(task: Task) -> Fingerprints:
    marks = fingerprints(task, lenient=False)
    del marks.exact[ID]
    return marks
