"""Writing a dataset as one JSON Lines file: its tasks, or conversations for a trainer."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from pydantic_core import to_json

from turnsmith.api_codebase import Catalog
from turnsmith.core.dataset import Data, load
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import refuse_to_overwrite, replacing
from turnsmith.core.task import Task
from turnsmith.evaluator.runs import SETUP, SUMMARY
from turnsmith.training.chats import Chat, chats, reference_messages
from turnsmith.training.formats import CHAT_FORMATS, Format
from turnsmith.training.pairs import Pairs
from turnsmith.training.passes import Passes

FORMATS = ("jsonl", *CHAT_FORMATS, "preference")


@dataclass
class Exported:
    """What was written."""

    tasks: int = 0
    rows: int = 0
    skipped: int = 0
    """Tasks that gave no row: no episode of theirs passed, or no mistake fits them."""
    shortened: int = 0
    """Rows that end where their tools change, because the format cannot hold what follows."""


def export(
    data: Data,
    out: str | Path,
    *,
    format: str = "jsonl",
    split: str | None = None,
    run: str | Path | None = None,
    domains: Iterable[str] = (),
) -> Exported:
    """Write tasks ("jsonl") of every split, or rows for a trainer of `train` alone, unless `split` says otherwise.

    With `run`, the conversations are that run's passing episodes in place of the references.

    >>> export("outputs/sample", "outputs/train.jsonl", format="trl").rows  # doctest: +SKIP
    """
    name, out, done = format.lower(), Path(out), Exported()
    if name not in FORMATS:
        raise TurnsmithError(f"Unknown format {format!r}. Choose from {', '.join(FORMATS)}.")
    if run is not None and name not in CHAT_FORMATS:
        raise TurnsmithError(f"--run needs a chat format: {', '.join(CHAT_FORMATS)}.")
    dataset, catalog = load(data), Catalog(domains)
    refuse_to_overwrite(out, dataset.path, *([] if run is None else [Path(run, n) for n in ("", SETUP, SUMMARY)]))
    # For a trainer, a JSONL file is not taken whole, since it may hold the test tasks too.
    tasks = dataset.tasks(split) if name == "jsonl" else dataset.only(split or "train")
    rows: Callable[[Task], Iterable[object]]
    with ExitStack() as stack:
        if run is not None:
            passes = Passes(Path(run), dataset, catalog, stack.enter_context(TemporaryFile()))
            tasks = (task for task in tasks if task.id in passes.places)
            rows = _chat_rows(passes, CHAT_FORMATS[name], done)
        elif name in CHAT_FORMATS:
            rows = _chat_rows(lambda task: chats(task, reference_messages(task, catalog)), CHAT_FORMATS[name], done)
        else:
            rows = Pairs(catalog)
        file = stack.enter_context(replacing(out)).buffer
        for task in tasks:
            lines = [task.to_json().encode()] if name == "jsonl" else list(map(to_json, rows(task)))
            file.writelines(line + b"\n" for line in lines)
            done.tasks += bool(lines)
            done.skipped += not lines
            done.rows += len(lines)
        if done.rows or name == "jsonl":
            return done
        if run is None:
            raise TurnsmithError("No pair can be made: dual-control and imported tasks give none.")
        hint = "" if done.skipped else " It played no task of that split: choose another with --split."
        raise TurnsmithError(f"{run} has no passing episode in the split {split or 'train'!r}.{hint}")


def _chat_rows(
    source: Callable[[Task], Iterable[Chat]], format: Format, done: Exported
) -> Callable[[Task], Iterator[object]]:
    def rows(task: Task) -> Iterator[object]:
        whole = False
        for chat in source(task):
            if format.has_context or not chat.start:
                whole = True
                yield format.row(chat)
            elif whole:
                whole, done.shortened = False, done.shortened + 1

    return rows
