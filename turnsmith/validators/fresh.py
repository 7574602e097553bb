"""No task repeats another, or nearly does, within a split or across splits.

Near-duplicates are found as in any large corpus: MinHash bands name a few candidates, whose overlap is then
computed exactly. So a pair is never reported wrongly, and the cost of a task does not grow with the dataset.
"""

import sqlite3
import string
import weakref
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b, shake_128
from itertools import pairwise
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from pydantic_core import to_json

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task

ID, PLAN, WORDS = "id", "calls with the same arguments", "wording, but for numbers, case and order"
NEAR = 0.8
"""Two tasks are near-duplicates when their questions have this share of all their word pairs in common."""
BANDS, ROWS = 20, 6
"""A pair at exactly `NEAR` is missed once in 400 times, and one at 0.85 once in 13,000."""
CROWD = 64
"""The most tasks that one band remembers, so that boilerplate cannot make the search quadratic."""
CACHE_KIB = 400_000
_NO_LETTERS = (string.digits + string.punctuation).encode()
_ONLY_WORDS = bytes.maketrans(_NO_LETTERS, b" " * len(_NO_LETTERS))
_TIMES, _PLUS, _MIX = np.frombuffer(shake_128(b"fresh").digest(24 * BANDS * ROWS), "<u8").reshape(3, -1) | np.uint64(1)


class Fingerprints(NamedTuple):
    """What must differ between two tasks."""

    exact: dict[str, int]
    """Hashes, by the words for what it means when one is shared."""
    pairs: bytes = b""
    """Four bytes for each pair of neighbouring words in the questions."""


class Repeat(NamedTuple):
    """What a task shares with an earlier one: a key of `Fingerprints.exact`, or "" for most of its word pairs."""

    what: str
    of: str
    overlap: float = 1

    def __str__(self) -> str:
        if self.what:
            return f"has the same {self.what} as {self.of}"
        return f"has nearly the same wording as {self.of} ({self.overlap:.0%} of their word pairs)"


def fingerprints(task: Task, *, lenient: bool = True) -> Fingerprints:
    """A task's fingerprints. `lenient` lets imported tasks resemble each other, as other benchmarks' do on purpose."""
    questions = [turn.user for turn in task.turns]
    if lenient and any(turn.goals is None for turn in task.turns):
        return Fingerprints(_hashed({ID: task.id, "category and wording": [task.category, questions]}))
    words = words_of(task)
    marks: dict[str, object] = {ID: task.id, WORDS: b" ".join(sorted(set(words)))}
    if calls := [(call.name, sorted(call.arguments.items())) for call in task.calls()]:
        marks[PLAN] = calls
    pairs = set(map(crc32, map(b" ".join, pairwise([b"", *words, b""]))))
    return Fingerprints(_hashed(marks), np.fromiter(pairs, "<u4", len(pairs)).tobytes())


def words_of(task: Task) -> list[bytes]:
    """The words of a task's questions, without case, numbers or punctuation."""
    return " ".join(turn.user for turn in task.turns).casefold().encode().translate(_ONLY_WORDS).split()


def _hashed(marks: dict[str, object]) -> dict[str, int]:
    """A 64-bit hash of each value, which differs under another name."""
    digests = {name: blake2b(to_json([name, mark]), digest_size=8).digest() for name, mark in marks.items()}
    return {name: int.from_bytes(digest, signed=True) for name, digest in digests.items()}


class Seen:
    """The tasks so far, in a database that moves to a temporary file as it grows, so that memory stays bounded."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._db.close)
        self._db.executescript(
            f"PRAGMA cache_size = -{CACHE_KIB}; PRAGMA journal_mode = OFF;"
            "CREATE TABLE tasks (number INTEGER PRIMARY KEY, id TEXT, pairs BLOB);"
            "CREATE TABLE keys (key INTEGER, number INTEGER, PRIMARY KEY (key, number)) WITHOUT ROWID;"
        )

    def admit(self, task_id: str, marks: Fingerprints) -> str | None:
        """Remember a task, or say which earlier one it repeats."""
        keys, found = self._look_up(marks)
        if repeat := next(self._repeats(marks, found), None):
            return str(repeat)
        self._insert(task_id, marks, keys, found)
        return None

    def add(self, task_id: str, marks: Fingerprints) -> None:
        """Remember a task, whether or not it is new."""
        self._insert(task_id, marks, *self._look_up(marks))

    def repeats(self, marks: Fingerprints) -> list[Repeat]:
        """Each way in which a task repeats an earlier one. It is not remembered."""
        return list(self._repeats(marks, self._look_up(marks)[1]))

    def _look_up(self, marks: Fingerprints) -> tuple[list[int], list[tuple[int, int]]]:
        keys = [*marks.exact.values(), *_bands(marks.pairs)]
        return keys, self._run(f"SELECT key, number FROM keys WHERE key IN ({','.join('?' * len(keys))})", *keys)

    def _repeats(self, marks: Fingerprints, found: list[tuple[int, int]]) -> Iterator[Repeat]:
        if not found:
            return
        owners, ours = dict(found), set(memoryview(marks.pairs).cast("I"))
        for name, key in marks.exact.items():
            if key in owners:
                yield Repeat(name, self._run("SELECT id FROM tasks WHERE number = ?", owners[key])[0][0])
        exact = set(marks.exact.values())
        for number, _ in Counter(number for key, number in found if key not in exact).most_common(CROWD):
            ((task_id, pairs),) = self._run("SELECT id, pairs FROM tasks WHERE number = ?", number)
            theirs = memoryview(pairs).cast("I")
            shared = len(ours.intersection(theirs))
            if (overlap := shared / (len(ours) + len(theirs) - shared)) >= NEAR:
                yield Repeat("", task_id, overlap)
                return

    def _insert(self, task_id: str, marks: Fingerprints, keys: list[int], found: list[tuple[int, int]]) -> None:
        if found:
            sizes, exact = Counter(key for key, _ in found), set(marks.exact.values())
            keys = [key for key in keys if sizes[key] < (1 if key in exact else CROWD)]
        self._run("INSERT INTO tasks VALUES (NULL, ?, ?)", task_id, marks.pairs)
        if keys:
            self._run(f"INSERT OR IGNORE INTO keys VALUES {','.join(['(?, last_insert_rowid())'] * len(keys))}", *keys)

    def _run(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.OperationalError as error:
            raise TurnsmithError(f"Cannot keep the index of duplicates in the temporary folder: {error}.") from None


def _bands(pairs: bytes) -> list[int]:
    if not pairs:
        return []
    least = (np.frombuffer(pairs, "<u4").astype("u8")[:, None] * _TIMES + _PLUS).min(axis=0)
    bands: list[int] = (least * _MIX).reshape(BANDS, ROWS).sum(axis=1).view("i8").tolist()
    return bands
