"""Opening users' files, and writing so that an interruption or a second writer loses nothing."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

from filelock import FileLock, Timeout

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.limits import LONGEST_LINE

LOCK = ".turnsmith.lock"


@contextmanager
def reading(path: Path) -> Iterator[TextIO]:
    """A text file, with or without a BOM. One that cannot be read or decoded is an error that says so."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield file
    except OSError as error:
        raise TurnsmithError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise TurnsmithError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def read_text(path: Path, longest: int = LONGEST_LINE) -> str:
    """A whole text file, of which no more is read than it takes to find it too long."""
    with reading(path) as file:
        # In blocks, because one large read would reserve that much memory for the smallest file.
        text = "".join(islice(iter(lambda: file.read(2**20), ""), longest // 2**20 + 1))
    if len(text) > longest:
        raise TurnsmithError(f"{path} is longer than the limit of {longest:,} characters.")
    return text


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A text file that takes the place of `path` only once it is complete."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("w", encoding="utf-8", newline="\n") as file:
            yield file
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Sole use of a folder, which is made if need be."""
    if folder.exists() and not folder.is_dir():
        raise TurnsmithError(f"{folder} is a file, not a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise TurnsmithError(f"Another turnsmith command is writing to {folder}.") from None
    with lock:
        yield


def refuse_to_overwrite(out: Path, *inputs: Path) -> None:
    """Refuse an output path that is an input, or a file of an input dataset."""
    target = out.resolve()
    for source in map(Path.resolve, inputs):
        own = (source, source / "turnsmith.json", source / "README.md", source / "episodes.jsonl")
        if target in own or target.parent == source / "data":
            raise TurnsmithError(f"Writing to {out} would destroy the input. Choose another path.")
