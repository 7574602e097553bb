"""Which of a dataset's tasks may be trained on."""

from collections.abc import Iterator

from turnsmith.core.dataset import Dataset
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task


def training_tasks(dataset: Dataset, split: str | None) -> Iterator[Task]:
    """One split, `train` by default. Here a JSONL file is not taken whole, for it may hold the test tasks too."""
    split, empty = split or "train", True
    for task in dataset.tasks(split):
        if dataset.manifest or split in ("all", task.split):
            empty = False
            yield task
    if empty:
        raise TurnsmithError(f"{dataset.path} has no task in the split {split!r}. Choose another split, or all.")
