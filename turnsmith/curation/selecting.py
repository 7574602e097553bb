"""Keeping some of a dataset's tasks: those that pass a filter, or as many of each kind."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from hashlib import blake2b
from pathlib import Path

from pydantic import Field

from turnsmith.api_codebase import Catalog, is_domain_file
from turnsmith.core.config import Settings
from turnsmith.core.dataset import Data, load
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.manifest import Manifest
from turnsmith.core.rows import to_row
from turnsmith.core.task import Task
from turnsmith.curation.deriving import deriving, leave_out
from turnsmith.curation.hardness import PassRates

GROUPS: dict[str, Callable[[Task], str]] = {
    "category": lambda task: task.category,
    "domain": lambda task: task.domains[0],
    "difficulty": lambda task: task.difficulty.level if task.difficulty else "",
    "style": lambda task: task.persona.style if task.persona else "",
    "turns": lambda task: str(len(task.turns)),
}
_VALUES: dict[str, Callable[[Task], Sequence[str]]] = {
    "split": lambda task: [task.split],
    "categories": lambda task: [task.category],
    "domains": lambda task: task.domains,
    "tools": lambda task: task.shape,
    "difficulty": lambda task: [GROUPS["difficulty"](task)],
}


class Filter(Settings):
    """What a task must be to be kept. It must meet every condition, and any one item of a list."""

    split: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    """Tools that it calls."""
    difficulty: tuple[str, ...] = ()
    min_turns: int = Field(default=1, ge=1)
    max_turns: int | None = Field(default=None, ge=1)
    hard_in: tuple[Path, ...] = ()
    """Runs in whose episodes, taken together, its pass rate is at most `max_pass_rate`."""
    max_pass_rate: float = Field(default=0.5, ge=0, le=1)
    limit: int | None = Field(default=None, ge=1)
    """Keep no more than this many of each split."""


def filter_tasks(data: Data, out: str | Path, keep: Filter, *, overwrite: bool = False) -> Manifest:
    """Write the tasks that pass a filter as a new dataset."""
    if keep.max_pass_rate != Filter().max_pass_rate and not keep.hard_in:
        raise TurnsmithError("--max-pass-rate needs --hard-in.")
    dataset, rates = load(data), PassRates(keep.hard_in)
    settings = keep.model_dump(mode="json", exclude_defaults=True)
    settings |= {"hard_in": [run.resolve().name for run in keep.hard_in]} if keep.hard_in else {}
    if keep.domains:  # a file stands for the domains that it declares
        settings["domains"] = [n for d in keep.domains for n in (Catalog([d]).chosen if is_domain_file(d) else [d])]
    wanted = {name: set(settings[name]) for name in _VALUES if name in settings}
    met: dict[str, set[str]] = {name: set() for name in wanted}
    room: dict[str, float] = defaultdict(lambda: keep.limit or float("inf"))
    with deriving("filter", [dataset], out, overwrite, settings) as writer:
        for task in dataset:
            fits = {}
            for name in wanted:
                met[name].update(values := _VALUES[name](task))
                fits[name] = not wanted[name].isdisjoint(values)
            fits["turns"] = keep.min_turns <= len(task.turns) <= (keep.max_turns or len(task.turns))
            if keep.hard_in:
                rate = rates.of(task)
                fits |= {"not_played": rate is not None, "not_hard": (rate or 0) <= keep.max_pass_rate}
            fits["limit"] = room[task.split] > 0
            if reason := next((name for name, fit in fits.items() if not fit), None):
                leave_out(writer, reason, task.id)
            else:
                room[task.split] -= 1
                writer.add(to_row(task))
        rates.check()
        for name in wanted:
            if absent := wanted[name] - met[name]:
                there = "" if name == "tools" else f" It has {', '.join(sorted(met[name] - {''})) or 'none'}."
                raise TurnsmithError(f"--{name}: no task of this dataset has {min(absent)!r}.{there}")
    return writer.manifest


def balance(
    data: Data, out: str | Path, *, by: str = "category", cap: int | None = None, seed: int = 0, overwrite: bool = False
) -> Manifest:
    """Within each split, sample every group down to the size of the smallest, or else to `cap`.

    `by` is one or more of category, domain (the leading one), difficulty, style and turns, separated by commas.
    """
    names = [name.strip().lower() for name in by.split(",")]
    if not GROUPS.keys() >= set(names):
        raise TurnsmithError(f"Cannot balance by {by!r}. Choose from {', '.join(GROUPS)}.")
    if cap is not None and cap < 1:
        raise TurnsmithError("--cap must be at least 1.")
    dataset = load(data)
    with deriving("balance", [dataset], out, overwrite, {"by": ",".join(names), "cap": cap, "seed": seed}) as writer:
        splits: dict[str, dict[tuple[str, ...], list[int]]] = defaultdict(lambda: defaultdict(list))
        for place, task in enumerate(dataset):
            splits[task.split][tuple(GROUPS[name](task) for name in names)].append(place)
        kept: set[int] = set()
        for groups in splits.values():
            size = cap or min(map(len, groups.values()))
            for places in groups.values():
                kept.update(sorted(places, key=lambda place: blake2b(f"{seed}/{place}".encode()).digest())[:size])
        for place, task in enumerate(dataset):
            if place in kept:
                writer.add(to_row(task))
            else:
                leave_out(writer, "balance", task.id)
    return writer.manifest
