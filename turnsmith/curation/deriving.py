"""Making a dataset from others. Tasks keep their text and their split, and the inputs are never changed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from turnsmith.core.dataset import Dataset
from turnsmith.core.dataset_writer import DatasetWriter, writing
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.manifest import Manifest


@contextmanager
def deriving(
    command: str,
    inputs: Sequence[Dataset],
    out: str | Path,
    overwrite: bool,
    settings: Mapping[str, Any] = {},
    against: Sequence[Dataset] = (),
) -> Iterator[DatasetWriter]:
    """Write a dataset whose manifest says how to make it again."""
    manifest, target = Manifest(origin=command), Path(out).resolve()
    if any(dataset.path.resolve() == target for dataset in (*inputs, *against)):
        raise TurnsmithError(f"Writing to {out} would destroy the input. Choose another folder.")
    manifest.config = {"data": [manifest.add_inputs(dataset.as_inputs()) for dataset in inputs], **settings}
    if against:
        manifest.config["against"] = [manifest.add_inputs(dataset.as_inputs(avoided=True)) for dataset in against]
    with writing(Path(out), manifest, overwrite) as writer:
        yield writer


def leave_out(writer: DatasetWriter, reason: str, task_id: str, message: str = "") -> None:
    """Count a task that was not kept, and say why in the rejects file."""
    line = {"reason": reason, "id": task_id} | ({"message": message} if message else {})
    writer.reject(reason, to_json(line).decode())
