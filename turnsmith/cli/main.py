"""The `turnsmith` command."""

import gc
import os
import sys
from collections.abc import Callable

import typer

from turnsmith.cli import catalogs, curate, datasets, domain, evaluate, generate, play, retrieval, review, tooleval
from turnsmith.core.garbage import collect_seldom

app = typer.Typer(
    help="Build, check and score multi-turn tool-use datasets.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    generate.generate,
    datasets.show,
    datasets.validate,
    datasets.export,
    evaluate.evaluate,
    evaluate.report,
    play.play,
    play.serve,
    review.review,
    generate.graph,
    curate.stats,
    curate.filter,
    curate.balance,
    curate.merge,
    curate.dedupe,
    curate.contamination,
    curate.push,
    retrieval.retrieve,
):
    app.command()(command)


def _add_group(name: str, about: str, *commands: Callable[..., None]) -> None:
    group = typer.Typer(help=about, no_args_is_help=True, rich_markup_mode=None)
    for job in commands:
        group.command(job.__name__.rstrip("_"))(job)
    app.add_typer(group, name=name)


_add_group("import", "Convert another benchmark into a dataset.", datasets.bfcl)
_add_group("domain", "Write and check your own domains.", domain.new, domain.check, domain.import_, domain.draft)
_add_group(
    "catalog",
    "Work with a catalog of thousands of APIs.",
    *(catalogs.show, catalogs.instructions, retrieval.train),
    *(tooleval.evaluate, tooleval.compare, tooleval.paths, tooleval.playground),
)


def main() -> None:
    """Run a command. Bad input ends with one message and exit status 2."""
    collect_seldom()
    try:
        app()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        from turnsmith.cli.display import printable
        from turnsmith.core.errors import TurnsmithError

        if not isinstance(error, TurnsmithError | OSError):
            raise
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # or Python would search every module for cycles, three times over, on its way out
