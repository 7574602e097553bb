"""The commands that count a catalog of APIs and make up requests for it: `catalog show` and `instructions`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from turnsmith.cli import options

if TYPE_CHECKING:
    from turnsmith.catalogs.catalog import ApiCatalog


def show(catalog: options.Catalog) -> None:
    """Count a catalog's APIs, and what was skipped."""
    from turnsmith.cli.display import counts, say
    from turnsmith.pipeline.retrieval import load_catalog

    describe(loaded := load_catalog(catalog))
    say(counts({name: sum(map(len, tools.values())) for name, tools in loaded.tree.items()}), "By category: ")


def instructions(
    catalog: options.Catalog,
    out: Annotated[Path, Option(help="The folder to write.", show_default=False)],
    count: Annotated[int, Option(help="Instructions over all splits.")] = 1000,
    seed: options.Seed = 0,
    groups: Annotated[str, Option(help="G1: one tool. G2: one category. G3: several.")] = "G1,G2,G3",
    model: Annotated[str | None, Option(help="A model that words them. Default: templates.")] = None,
    base_url: options.BaseUrl = None,
    concurrency: Annotated[int, Option(help="Requests in flight.")] = 8,
    cache: options.Cache = None,
    extra: options.Extra = "{}",
    timeout: options.Timeout = 300,
    retries: options.Retries = 8,
    overwrite: options.Overwrite = False,
) -> None:
    """Generate requests with the APIs that they need, in splits that hold out instructions, tools and categories."""
    from turnsmith.cli.display import counts, progress_bar, say
    from turnsmith.pipeline.instructions import plan_instructions

    job = plan_instructions(
        catalog,
        out,
        count=count,
        seed=seed,
        groups=options.listed(groups),
        endpoint=options.endpoint(model, base_url, extra, timeout, retries),
        concurrency=concurrency,
        cache=cache,
        overwrite=overwrite,
    )
    describe(job.catalog)
    with progress_bar("Generating", count) as progress:
        from turnsmith.flows.instructions import instructions_flow

        made = instructions_flow(job, progress)
    say(f"Wrote {count:,} instructions to {out}, drawn from {made.usable_apis:,} APIs.")
    for label, counted in (("Splits: ", made.sizes), ("Groups: ", made.by_group), ("Rejected: ", made.rejects)):
        say(counts(counted) or "none", label)


def describe(catalog: "ApiCatalog") -> None:
    """Print the size of a catalog, and what was skipped."""
    from turnsmith.cli.display import counts, say

    tools = sum(map(len, catalog.tree.values()))
    say(f"APIs {len(catalog.apis):,}, tools {tools:,}, categories {len(catalog.tree):,}", "Catalog: ")
    if catalog.skipped:
        say(counts(catalog.skipped), "Skipped: ")
