"""Which tasks a model found hard, from the episodes of its runs."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task
from turnsmith.evaluator.runs import read_results, read_setup


class PassRates:
    """The episodes of some runs, pooled. A server fault or a missing prediction says nothing about a task."""

    def __init__(self, runs: Iterable[Path]) -> None:
        self._played, self._passed = Counter[int](), Counter[int]()
        self._unmatched: dict[Path, set[int]] = {}
        for run in runs:
            read_setup(run)
            keys = self._unmatched[run] = set()
            for result in read_results(run):
                keys.add(key := hash((result.id, *(turn.user for turn in result.reference))))
                if result.error is None and not result.missing:
                    self._played[key] += 1
                    self._passed[key] += result.passed

    def of(self, task: Task) -> float | None:
        """A task's pass rate, if it was played. Its words must match, since another dataset can have its id."""
        said = [turn.user for turn in task.turns]
        # An episode whose user follows no script records only how the task opens.
        own = {hash((task.id, *said)), hash((task.id, said[0]))}
        self._unmatched = {run: keys for run, keys in self._unmatched.items() if own.isdisjoint(keys)}
        played = sum(self._played[key] for key in own)
        return sum(self._passed[key] for key in own) / played if played else None

    def check(self) -> None:
        """Once every task has been asked about, refuse a run that had none of them."""
        for run in self._unmatched:
            raise TurnsmithError(f"{run} is a run on other tasks: it has none of these.")
