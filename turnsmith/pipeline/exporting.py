"""Writing tasks in other formats."""

from pathlib import Path

from turnsmith.core.dataset import Data, load
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import refuse_to_overwrite, replacing


def export(data: Data, out: str | Path, *, format: str = "jsonl", split: str | None = None) -> int:
    """Write every split, or one, with a task on each line. Returns the number of tasks."""
    if format.lower() != "jsonl":
        raise TurnsmithError(f"Unknown format {format!r}. Choose jsonl.")
    dataset, count = load(data), 0
    refuse_to_overwrite(Path(out), dataset.path)
    with replacing(Path(out)) as file:
        for task in dataset.tasks(split):
            file.write(task.to_json() + "\n")
            count += 1
    return count
