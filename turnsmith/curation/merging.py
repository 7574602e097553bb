"""Joining datasets, and removing what repeats."""

from collections.abc import Iterable, Sequence
from itertools import chain, count
from pathlib import Path

from turnsmith.core.dataset import Data, Dataset, load
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.manifest import Manifest
from turnsmith.core.rows import to_row
from turnsmith.curation.deriving import deriving, leave_out
from turnsmith.curation.overlap import Reference
from turnsmith.validators.fresh import ID, Seen, fingerprints


def merge(data: Sequence[Data], out: str | Path, *, overwrite: bool = False) -> Manifest:
    """Join datasets. Of tasks that repeat each other, or nearly, the first stays."""
    if isinstance(data, str) or not data:
        raise TurnsmithError("Give a list of datasets to merge.")
    return _distinct("merge", list(map(load, data)), out, overwrite, [])


def dedupe(data: Data, out: str | Path, *, against: Iterable[Data] = (), overwrite: bool = False) -> Manifest:
    """Drop each task that repeats an earlier one, or one in the datasets `against`, or nearly does."""
    others = [against] if isinstance(against, Data) else against
    return _distinct("dedupe", [load(data)], out, overwrite, list(map(load, others)))


def _distinct(
    command: str, inputs: list[Dataset], out: str | Path, overwrite: bool, against: list[Dataset]
) -> Manifest:
    with deriving(command, inputs, out, overwrite, against=against) as writer:
        seen, banned = Seen(), Reference(chain(*against))
        for task in chain(*inputs):
            if against and (found := banned.repeats(task)):
                leave_out(writer, "against", task.id, str(found[0]))
                continue
            given, suffixes = task.id, count(2)
            # Runs with one seed and other settings give the same ids to different tasks.
            while (found := seen.repeats(marks := fingerprints(task))) and all(r.what == ID for r in found):
                task.id = f"{given}~{next(suffixes)}"
            if found:
                leave_out(writer, "fresh", given, str(found[-1]))
            else:
                seen.add(task.id, marks)
                writer.add(to_row(task))
    return writer.manifest
