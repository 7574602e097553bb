"""Writing a dataset folder: Parquet shards, rejects, a card and, last of all, the manifest."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from turnsmith.core.card import Card, describe
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import LOCK, locked
from turnsmith.core.manifest import MANIFEST, UNFINISHED, Manifest, Shard, read_manifest
from turnsmith.core.rows import SCHEMA, Row, from_row
from turnsmith.core.task import SPLITS

REJECTS = "rejects.jsonl"
CARD = "README.md"
_STAGING = ".partial"
_SHARD_NAME = re.compile(rf"({'|'.join(SPLITS)})-\d{{5}}-[0-9a-f]{{12}}\.parquet")
GROUP_BYTES = 8 * 2**20
SHARD_ROWS = 50_000


class _Split:
    """The shards of one split. A shard's name holds a hash of its rows, since `datasets` caches by name."""

    def __init__(self, staging: Path, name: str) -> None:
        self._staging, self._name = staging, name
        self.shards: list[Shard] = []
        self.first: Row | None = None
        self._rows: list[Row] = []
        self._file: pq.ParquetWriter | None = None
        self._hash, self._count, self._bytes = hashlib.sha256(), 0, 0

    def add(self, row: Row) -> None:
        self._rows.append(row)
        self.first = self.first or row
        text = "\n".join(map(str, row.values())).encode()
        self._hash.update(text)
        self._bytes += len(text)
        self._count += 1
        if self._count == SHARD_ROWS:
            self.close()
        elif self._bytes > GROUP_BYTES:
            self._flush()

    def close(self) -> None:
        self._flush()
        if self._file:
            self._file.close()
            name = f"{self._name}-{len(self.shards):05}-{self._hash.hexdigest()[:12]}.parquet"
            (self._staging / self._name).rename(self._staging / name)
            self.shards.append(Shard(path=f"data/{name}", rows=self._count))
        self._file, self._hash, self._count = None, hashlib.sha256(), 0

    def abandon(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()

    def _flush(self) -> None:
        if self._rows:
            self._file = self._file or pq.ParquetWriter(
                self._staging / self._name, SCHEMA, compression="zstd", write_page_checksum=True, write_statistics=False
            )
            self._file.write_table(pa.Table.from_pylist(self._rows, SCHEMA))
        self._rows, self._bytes = [], 0


class DatasetWriter:
    """Takes rows and rejects, and keeps the manifest's counts."""

    def __init__(self, staging: Path, manifest: Manifest) -> None:
        self.manifest = manifest
        self.splits = {name: _Split(staging / "data", name) for name in SPLITS}
        self.rejects = (staging / REJECTS).open("w", encoding="utf-8")

    def add(self, row: Row) -> None:
        """Add a task."""
        if row["split"] not in self.splits:
            raise TurnsmithError(f"Task {row['id']} has the split {row['split']!r}, not one of {', '.join(SPLITS)}.")
        self.splits[row["split"]].add(row)
        self.manifest.categories[row["category"]] += 1
        self.manifest.writers[row["writer"]] += 1
        self.manifest.domains.update(row["domains"])

    def reject(self, reason: str, line: str) -> None:
        """Count a candidate that was turned down, and save the JSON that says why."""
        self.manifest.rejects[reason] += 1
        self.rejects.write(line + "\n")


def read_card(folder: Path, name: str = "") -> Card:
    """The card in a folder, or an empty one."""
    path = folder / CARD
    return Card(path.read_text("utf-8", "replace") if path.is_file() else "", name or str(path))


def claim(out: Path, manifest: Manifest, overwrite: bool) -> Manifest | None:
    """Refuse a folder that holds something else. Returns the dataset that is there, if there is one."""
    if (out / MANIFEST).exists():
        old = read_manifest(out)
        if not overwrite and (old.origin, old.config) != (manifest.origin, manifest.config):
            raise TurnsmithError(f"{out} holds a different dataset. Choose another folder, or pass --overwrite.")
        return old
    if out.exists() and not out.is_dir():
        raise TurnsmithError(f"{out} is a file, not a folder.")
    names = {path.name for path in out.iterdir()} - {LOCK} if out.exists() else set()
    if names and not names & {_STAGING, UNFINISHED}:
        raise TurnsmithError(f"{out} is not empty and is not a turnsmith dataset. Choose another folder.")
    return None


@contextmanager
def writing(out: Path, manifest: Manifest, overwrite: bool = False) -> Iterator[DatasetWriter]:
    """Write a dataset. What is in the folder stays whole until the new one is complete."""
    claim(out, manifest, overwrite)
    with locked(out), staged(out, manifest, overwrite) as writer:
        yield writer


@contextmanager
def staged(out: Path, manifest: Manifest, overwrite: bool) -> Iterator[DatasetWriter]:
    """`writing`, for a caller that holds the folder's lock."""
    old, staging = claim(out, manifest, overwrite), out / _STAGING
    card = read_card(out)
    shutil.rmtree(staging, ignore_errors=True)
    (staging / "data").mkdir(parents=True)
    writer = DatasetWriter(staging, manifest)
    try:
        with writer.rejects:
            yield writer
        for split in writer.splits.values():
            split.close()
        manifest.splits = {name: split.shards for name, split in writer.splits.items() if split.shards}
        if not (example := next((split.first for split in writer.splits.values() if split.first), None)):
            raise TurnsmithError("There are no tasks to write.")
        if old and old.paths != manifest.paths and not overwrite:
            raise TurnsmithError(
                f"{out} holds different tasks made with the same settings, so a domain, a file or a version has "
                "changed. Choose another folder, or pass --overwrite."
            )
        (staging / CARD).write_bytes(card.text(manifest, describe(manifest, from_row(example))).encode())
        (staging / MANIFEST).write_bytes(manifest.model_dump_json(indent=2).encode() + b"\n")
    except BaseException:
        for split in writer.splits.values():
            split.abandon()
        shutil.rmtree(staging, ignore_errors=True)
        raise
    # Only renames are left. The card must never lack a shard that is there, or `datasets` would load half of them.
    (out / "data").mkdir(exist_ok=True)
    for name in [*manifest.paths, REJECTS, CARD, MANIFEST] if old else [CARD, *manifest.paths, REJECTS, MANIFEST]:
        (staging / name).replace(out / name)
    for path in (out / "data").iterdir():
        if _SHARD_NAME.fullmatch(path.name) and f"data/{path.name}" not in manifest.paths:
            path.unlink()
    shutil.rmtree(staging)
