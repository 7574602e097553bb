"""Reading tasks from a dataset folder, a Hub id or a JSONL file."""

import hashlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from turnsmith.core.errors import TurnsmithError, explain
from turnsmith.core.hub import HUB_ID, download
from turnsmith.core.jsonl import read_jsonl
from turnsmith.core.limits import LARGEST_ROW_GROUP, LONGEST_LINE, MOST_CALLS, MOST_TURNS
from turnsmith.core.manifest import MANIFEST, Input, Manifest, Shard, read_manifest
from turnsmith.core.task import Task

BATCH = 128


@dataclass(frozen=True)
class Dataset:
    """Tasks on disk, read as a stream."""

    path: Path
    manifest: Manifest | None
    """None for a JSONL file."""
    hub_id: str | None = None
    """`owner/name@commit`, if it came from the Hub."""

    def __iter__(self) -> Iterator[Task]:
        return self.tasks()

    def tasks(self, split: str | None = None) -> Iterator[Task]:
        """The tasks of one split, or of all. A JSONL file is always taken whole."""
        if self.manifest is None:
            empty = True
            for task in read_jsonl(self.path, Task):
                empty = False
                yield _bounded(task, self.path)
            if empty:
                raise TurnsmithError(f"{self.path} holds no tasks.")
        for shard in self._shards(split):
            yield from _read_shard(self.path / shard.path, shard.rows)

    def only(self, split: str | None) -> Iterator[Task]:
        """Like `tasks`, but of a JSONL file too it takes only the lines of that split."""
        self._shards(split)  # refuses an unknown split at once
        return self.tasks(split) if self.manifest or split in (None, "all") else self._lines_of(split)

    def size(self, split: str | None = None) -> int | None:
        """How many tasks there are, if that is known without reading them."""
        return sum(shard.rows for shard in self._shards(split)) if self.manifest else None

    def digest(self, split: str | None = None) -> str:
        """A hash of the files that hold the tasks."""
        paths = [self.path / shard.path for shard in self._shards(split)] if self.manifest else [self.path]
        return hashlib.sha256("".join(map(file_digest, paths)).encode()).hexdigest()[:16]

    def as_inputs(self, avoided: bool = False) -> list[Input]:
        """What a dataset that is made from this one records: the steps that led to it, and then itself."""
        digest, made = self.digest(), self.manifest
        if not made or (self.hub_id and avoided):
            return [Input(name=self.hub_id or self.path.name, digest=digest, origin="", avoided=avoided)]
        own = Input(name=self.hub_id or f"tasks-{digest[:8]}", digest=digest, origin=made.origin, config=made.config)
        return [step.model_copy(update={"avoided": avoided or step.avoided}) for step in [*made.inputs, own]]

    def is_intact(self) -> bool:
        """Whether every shard is there and passes its checksums."""
        try:
            for shard in self._shards(None):
                deque(_read_shard(self.path / shard.path, shard.rows, parse=False), maxlen=0)
        except TurnsmithError:
            return False
        return True

    def find(self, task_id: str) -> Task:
        """The task with an id."""
        for task in self:
            if task.id == task_id:
                return task
        raise TurnsmithError(f"{self.path} has no task with the id {task_id!r}.")

    def _lines_of(self, split: str | None) -> Iterator[Task]:
        tasks = (task for task in self if task.split == split)
        if not (first := next(tasks, None)):
            raise TurnsmithError(f"{self.path} has no split {split!r}.")
        yield first
        yield from tasks

    def _shards(self, split: str | None) -> list[Shard]:
        splits = self.manifest.splits if self.manifest else {}
        if self.manifest and split not in (None, "all", *splits):
            raise TurnsmithError(f"{self.path} has no split {split!r}. It has {', '.join(splits)}.")
        return [shard for name, shards in splits.items() if split in (None, "all", name) for shard in shards]


Data = str | Path | Dataset


def load(data: Data) -> Dataset:
    """Open a dataset folder, a JSONL file of tasks, or `owner/name[@revision]` on the Hub. No code in it is run."""
    if isinstance(data, Dataset):
        return data
    path = Path(data)
    if path.is_file():
        if path.suffix == ".parquet" or path.name == MANIFEST:
            raise TurnsmithError(f"{path} is one file of a dataset. Give the dataset's folder.")
        return Dataset(path, None)
    if path.is_dir():
        return Dataset(path, read_manifest(path))
    named = HUB_ID.fullmatch(data) if isinstance(data, str) else None
    # A mistyped path is not sent to the Hub. With a revision, it is no path.
    if not named or (not named["revision"] and (path.parent.exists() or path.suffix == ".jsonl")):
        hint = f" For the Hub's, write {data}@main." if named and path.suffix != ".jsonl" else ""
        raise TurnsmithError(f"There is no dataset at {path}.{hint}")
    path = download(named["repo"], named["revision"])
    return Dataset(path, read_manifest(path, str(data)), f"{named['repo']}@{path.name}")


def file_digest(path: Path) -> str:
    """The SHA-256 of a file."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise TurnsmithError(f"Cannot read {path}: {error.strerror}.") from None


def _bounded(task: Task, path: Path) -> Task:
    if len(task.turns) > MOST_TURNS:
        raise TurnsmithError(f"{path}: task {task.id} has more turns than the limit of {MOST_TURNS:,}.")
    if sum([len(turn.calls) for turn in task.turns]) > MOST_CALLS:
        raise TurnsmithError(f"{path}: task {task.id} has more calls than the limit of {MOST_CALLS:,}.")
    return task


def _largest_row(batch: Any) -> int:
    size: int = max(batch.slice(row, 1).nbytes for row in range(len(batch)))
    return size


def _read_shard(path: Path, rows: int, parse: bool = True) -> Iterator[Task]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    from turnsmith.core.rows import from_row

    if not path.is_file():
        raise TurnsmithError(f"The dataset is damaged: {path} is missing.")
    try:
        # Buffered ahead, a whole shard would be held in memory.
        with pq.ParquetFile(path, page_checksum_verification=True, pre_buffer=False) as file:
            if file.metadata.num_rows != rows:
                raise ValueError(f"it has {file.metadata.num_rows} rows, not {rows}")
            groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
            if (largest := max((group.total_byte_size for group in groups), default=0)) > LARGEST_ROW_GROUP:
                raise TurnsmithError(f"{path} has a row group above the limit of {LARGEST_ROW_GROUP:,} bytes.")
            # A value is stored once for all the rows that share it, so each row can be as large as its group.
            for batch in file.iter_batches(min(BATCH, LARGEST_ROW_GROUP // max(largest, 1)), use_threads=False):
                if batch.nbytes > LONGEST_LINE and _largest_row(batch) > LONGEST_LINE:
                    raise TurnsmithError(f"{path} has a row above the limit of {LONGEST_LINE:,} bytes.")
                for row in batch.to_pylist() if parse else ():
                    yield _bounded(from_row(row), path)
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        cause = explain(error) if isinstance(error, ValidationError) else " ".join(str(error).split())
        raise TurnsmithError(f"The dataset is damaged: {path} cannot be read ({cause})") from None
