"""No task repeats another, within a split or across splits."""

import string
from hashlib import blake2b

from pydantic_core import to_json

from turnsmith.core.task import Task

Fingerprints = dict[str, bytes]
_ONLY_WORDS = str.maketrans(dict.fromkeys(string.digits + string.punctuation, " "))


def fingerprints(task: Task) -> Fingerprints:
    """What must differ between two tasks, by the words for what it means when it does not."""
    words = set(" ".join(turn.user for turn in task.turns).casefold().translate(_ONLY_WORDS).split())
    calls = [(call.name, sorted(call.arguments.items())) for call in task.calls()]
    marks: dict[str, object] = {"id": task.id, "wording, but for numbers, case and order": sorted(words)}
    if any(turn.goals is None for turn in task.turns):
        # Other benchmarks derive each category from the same conversations on purpose.
        marks = {"id": task.id, "category and wording": [task.category, [turn.user for turn in task.turns]]}
    elif calls:
        marks["calls with the same arguments"] = calls
    return {name: blake2b(to_json([name, mark]), digest_size=12).digest() for name, mark in marks.items()}


class Seen:
    """The tasks so far."""

    def __init__(self) -> None:
        self._owners: dict[bytes, str] = {}

    def admit(self, task_id: str, marks: Fingerprints) -> str | None:
        """Remember a task, or say which earlier one it repeats."""
        for name, mark in marks.items():
            if mark in self._owners:
                return f"has the same {name} as {self._owners[mark]}"
        self._owners.update(dict.fromkeys(marks.values(), task_id))
        return None
