"""Finished shards, kept until the dataset is whole so that a stopped run can go on."""

import re
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json, to_json

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.rows import SCHEMA, Row
from turnsmith.validators.fresh import Fingerprints

_SCHEMA = pa.schema([*SCHEMA, ("notes", pa.binary()), ("pairs", pa.binary())])


@dataclass(slots=True)
class Slot:
    """What came of one index: perhaps a task, and the candidates before it that were turned down."""

    rejects: list[tuple[str, str]] = field(default_factory=list)
    """Each one's reason, and its line in the rejects file."""
    row: Row | None = None
    marks: Fingerprints = field(default_factory=lambda: Fingerprints({}))


@dataclass
class Shard:
    """The slots of a range of indexes, and the LLM writer's usage for them."""

    slots: list[Slot]
    usage: Counter[str]

    def encode(self) -> bytes:
        """As Parquet. Never as a pickle: whoever can write to a shared location could then run code here."""
        rows = [
            {**(slot.row or {}), "notes": to_json([slot.rejects, slot.marks.exact]), "pairs": slot.marks.pairs}
            for slot in self.slots
        ]
        table, sink = (
            pa.Table.from_pylist(rows, _SCHEMA.with_metadata({"usage": to_json(self.usage)})),
            pa.BufferOutputStream(),
        )
        pq.write_table(table, sink, compression="zstd", write_page_checksum=True, write_statistics=False)
        return bytes(sink.getvalue())

    @classmethod
    def decode(cls, data: bytes) -> "Shard | None":
        """The shard, or None if the bytes are damaged, as after a power cut."""
        try:
            table = pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True).read(use_threads=False)
            slots = []
            for row in table.to_pylist():
                (rejects, exact), pairs = from_json(row.pop("notes")), row.pop("pairs")
                slots.append(Slot(rejects, row if row["id"] else None, Fingerprints(exact, pairs)))
            return cls(slots, Counter(from_json(table.schema.metadata[b"usage"])))
        except (pa.ArrowException, OSError, ValueError, KeyError, TypeError):
            return None


@dataclass(frozen=True)
class ShardStore:
    """A folder, at any location that fsspec knows, that belongs to one run."""

    url: str = field(repr=False)

    def saved(self) -> dict[int, int]:
        """Where each saved shard starts and stops. This also shows that the folder can be written to."""
        with self._opened() as (files, folder):
            files.makedirs(folder, exist_ok=True)
            files.pipe_file(f"{folder}/turnsmith", b"")
            files.invalidate_cache()
            names = (re.search(r"/(\d+)-(\d+)\.parquet$", name) for name in sorted(files.ls(folder, detail=False)))
            return {int(name[1]): int(name[2]) for name in names if name}

    def save(self, start: int, stop: int, data: bytes) -> None:
        """Write a shard, which appears whole or not at all."""
        with self._opened() as (files, folder):
            partial = f"{folder}/{secrets.token_hex(8)}.partial"
            files.pipe_file(partial, data)
            files.mv(partial, f"{folder}/{start:09}-{stop:09}.parquet")

    def read(self, start: int, stop: int) -> bytes:
        """A saved shard."""
        with self._opened() as (files, folder):
            return bytes(files.cat_file(f"{folder}/{start:09}-{stop:09}.parquet"))

    def clear(self) -> None:
        """Remove the folder."""
        with self._opened() as (files, folder):
            files.invalidate_cache()
            if files.exists(folder):
                files.rm(folder, recursive=True)

    @contextmanager
    def _opened(self) -> Iterator[tuple[Any, str]]:
        try:
            # A local path is not parsed, since "::" in a URL means something.
            yield fsspec.url_to_fs(self.url) if "://" in self.url else (fsspec.filesystem("file"), self.url)
        except Exception as error:  # each file system raises errors of its own
            cause = getattr(error, "strerror", None) or " ".join(str(error).split()) or type(error).__name__
            message = f"Cannot keep shards at {self.url}: {cause.rstrip('.')}."
            raise TurnsmithError(re.sub(r"(?<=://)[^/\s]*@", "", message)) from None
