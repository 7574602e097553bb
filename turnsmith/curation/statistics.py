"""What a dataset is made of, and how varied it is."""

from collections import Counter

from pydantic import BaseModel

from turnsmith.core.dataset import Data, load
from turnsmith.core.task import Task
from turnsmith.reports.profile import Profile
from turnsmith.validators.fresh import Seen, fingerprints, words_of


class Stats(BaseModel):
    """Counts over a dataset."""

    tasks: int
    turns: int
    calls: int
    tools_offered: int
    tools_called: int
    tool_pairs: int
    """Distinct pairs of tools that are called one right after the other."""
    shapes: int
    """Distinct sequences of tools."""
    words: int
    """In what the users say, without numbers."""
    distinct_words: int
    repeats: int
    """Tasks that `validate` would find to repeat an earlier one, or nearly."""
    mix: dict[str, dict[str, int]]
    traits: dict[str, int]
    calls_by_tool: dict[str, int]

    def figures(self) -> dict[str, str]:
        """The main figures, in words."""
        return {
            "Tasks": f"{self.tasks:,}, of which {self.repeats:,} repeat another or nearly do",
            "Turns": f"{self.turns:,} ({self.turns / self.tasks:.1f} a task)",
            "Calls": f"{self.calls:,} ({self.calls / self.tasks:.1f} a task)",
            "Tools": f"{self.tools_called:,} called of {self.tools_offered:,} offered, in {self.tool_pairs:,} pairs",
            "Plan shapes": f"{self.shapes:,} distinct sequences of tools",
            "Users' words": f"{self.words / self.turns:.1f} a turn, {self.distinct_words:,} distinct",
        }


class Tally:
    """Gathers `Stats`, one task at a time."""

    def __init__(self) -> None:
        self._profile, self._words = Profile(), Counter[bytes]()
        self._shapes: set[int] = set()

    def add(self, task: Task) -> Task:
        """Count a task, and hand it on."""
        self._profile.add(task)
        self._words.update(words_of(task))
        self._shapes.add(hash(task.shape))
        return task

    def stats(self, repeats: int) -> Stats:
        """The counts so far."""
        profile = self._profile
        return Stats(
            tasks=profile.tasks,
            turns=profile.turns,
            calls=profile.calls.total(),
            tools_offered=len(profile.offered),
            tools_called=len(profile.offered.intersection(profile.calls)),
            tool_pairs=len(profile.pairs),
            shapes=len(self._shapes),
            words=self._words.total(),
            distinct_words=len(self._words),
            repeats=repeats,
            mix={title: dict(counted.most_common()) for title, counted in profile.mix.items() if counted},
            traits=dict(profile.traits.most_common()),
            calls_by_tool=dict(profile.calls.most_common()),
        )


def stats(data: Data, *, split: str | None = None) -> Stats:
    """Count what is in a dataset, or in one split of it."""
    tally, seen = Tally(), Seen()
    tasks = map(tally.add, load(data).only(split))
    return tally.stats(sum(seen.admit(task.id, fingerprints(task)) is not None for task in tasks))
