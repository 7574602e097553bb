"""The quick commands on a dataset: `show`, `validate`, `export` and `import`."""

import os
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from turnsmith.cli import options

SHOWN_PROBLEMS = 10
FORMATS = "jsonl (one task on each line), trl, trl-completion, openai, sharegpt or preference."


def show(
    data: options.Data,
    task: Annotated[str | None, Argument(help="A task's id. Default: the first task.", show_default=False)] = None,
    count: Annotated[int, Option("--count", "-n", min=1, help="How many tasks.")] = 1,
    skip: Annotated[int, Option(min=0, help="How many tasks to pass over first.")] = 0,
    split: options.Split = None,
    calls: Annotated[bool, Option(help="Print the reference calls.")] = True,
    full: Annotated[bool, Option("--full", help="Print the system prompt and whole results.")] = False,
    domains: options.UnusedDomains = "",
) -> None:
    """Print tasks as readable conversations."""
    from turnsmith.cli.display import show_task
    from turnsmith.core.dataset import load

    dataset = load(data)
    for chosen in [dataset.find(task)] if task else islice(dataset.tasks(split), skip, skip + count):
        show_task(chosen, calls=calls, full=full)


def validate(
    data: options.Data,
    report: Annotated[Path | None, Option(help="Write a JSON line for each task to this file.")] = None,
    domains: options.DomainFiles = "",
) -> None:
    """Check every task. Exits with 1 if any fails."""
    from turnsmith.cli.display import counts, say
    from turnsmith.core.dataset import load
    from turnsmith.core.files import refuse_to_overwrite, replacing
    from turnsmith.pipeline import validation

    dataset, total, failed = load(data), 0, 0
    problems: Counter[str] = Counter()
    unverified: Counter[str] = Counter()
    if report:
        refuse_to_overwrite(report, dataset.path)
    with replacing(report or Path(os.devnull)) as file:
        for line in validation.validate(dataset, domains=options.listed(domains)):
            file.write(line.model_dump_json() + "\n")
            total, failed = total + 1, failed + (not line.ok)
            problems.update({problem.check for problem in line.problems})
            unverified.update(line.unverified)
            if not line.ok and failed <= SHOWN_PROBLEMS:
                problem = line.problems[0]
                place = "" if problem.turn is None else f", turn {problem.turn + 1}"
                say(f"{problem.check}: {problem.message}", f"{line.id}{place}: ", "red")
    say(
        f"{total - failed:,} of {total:,} tasks are valid." + (f" Failed checks: {counts(problems)}." if failed else "")
    )
    if unverified:
        say(f"Unverified, because the tasks lack what these checks need: {counts(unverified)}.")
    if failed:
        raise Exit(1)


def export(
    data: options.Data,
    out: Annotated[Path, Option(help="The file to write.", show_default=False)],
    format: Annotated[str, Option(help=FORMATS)] = "jsonl",
    split: Annotated[str | None, Option(help="A split, or all. Default: all for jsonl, train for the rest.")] = None,
    run: Annotated[Path | None, Option(help="Write this run's passing episodes in place of the references.")] = None,
    domains: options.DomainFiles = "",
) -> None:
    """Write a dataset as one file: its tasks, or conversations for a trainer."""
    from turnsmith.cli.display import say
    from turnsmith.pipeline import exporting

    done = exporting.export(data, out, format=format, split=split, run=run, domains=options.listed(domains))
    rows = "" if done.rows == done.tasks else f", in {done.rows:,} rows,"
    say(f"Wrote {done.tasks:,} tasks{rows} to {out}.")
    if done.skipped:
        say(f"{done.skipped:,} tasks gave no row: {'no episode passed' if run else 'no mistake fits them'}.")
    if done.shortened:
        say(f"{done.shortened:,} rows end where their tools change. The trl-completion and openai formats go on.")


def bfcl(
    folder: Annotated[Path, Argument(help="Your copy of the bfcl_eval package.", show_default=False)],
    out: Annotated[Path, Option(help="The dataset's folder.", show_default=False)],
    overwrite: options.Overwrite = False,
) -> None:
    """Convert BFCL's four multi-turn sets."""
    from turnsmith.cli.display import counts, say
    from turnsmith.importers.bfcl import import_bfcl

    manifest = import_bfcl(folder, out, overwrite=overwrite)
    say(f"Wrote {manifest.categories.total():,} tasks to {out}: {counts(manifest.categories)}.")
    say(f"Next: turnsmith validate {out}")
