"""The page about runs: a leaderboard, failures by kind, paired tests and transcripts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from turnsmith.evaluator.metrics import Summary, Tallies, summarize
from turnsmith.evaluator.runs import Result, Setup, read_results, read_setup
from turnsmith.evaluator.statistics import sign_test
from turnsmith.reports.graphs import COLOURS
from turnsmith.reports.rendering import render


@dataclass
class Run:
    """What the page needs of one run."""

    name: str
    colour: str
    setup: Setup
    summary: Summary
    tasks: Tallies
    shown: list[Result]


@dataclass
class Comparison:
    """Two runs on the tasks that both have played."""

    one: Run
    other: Run
    tasks: int
    wins: int
    losses: int
    p_value: float


def runs_page(folders: list[Path], limit: int) -> str:
    """The HTML."""
    runs = [_read(folder, COLOURS[position % len(COLOURS)], limit) for position, folder in enumerate(folders)]
    runs.sort(key=lambda run: -run.summary.pass_rate)
    pairs = [compare(one, other) for one, other in combinations(runs, 2) if one.setup.dataset == other.setup.dataset]
    groups: defaultdict[str, set[str]] = defaultdict(set)
    for run in runs:
        for by, named in run.summary.by.items():
            groups[by].update(named)
    kinds = sorted({kind for run in runs for kind in run.summary.failures})
    mixed = len({run.setup.dataset for run in runs}) > 1
    return render("runs.html", title="Runs", runs=runs, pairs=pairs, groups=groups, kinds=kinds, mixed=mixed)


def compare(one: Run, other: Run) -> Comparison:
    """Count the tasks on which each run did better, and test whether chance explains the difference."""
    shared = ((ours, other.tasks[task]) for task, ours in one.tasks.items() if task in other.tasks)
    gaps = [ours.passed * theirs.trials - theirs.passed * ours.trials for ours, theirs in shared]
    wins, losses = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
    return Comparison(one, other, len(gaps), wins, losses, sign_test(wins, losses))


def _read(folder: Path, colour: str, limit: int) -> Run:
    setup, tasks = read_setup(folder), Tallies()
    kept: dict[bool, list[Result]] = {False: [], True: []}

    def noting() -> Iterator[Result]:
        for result in read_results(folder):
            if len(kept[result.passed]) < limit:
                kept[result.passed].append(result)
            yield result

    summary = summarize(setup.agent, noting(), tasks)
    name = setup.agent if setup.agent == folder.name else f"{setup.agent} ({folder.name})"
    return Run(name, colour, setup, summary, tasks, (kept[False] + kept[True])[:limit])
