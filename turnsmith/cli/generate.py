"""The commands that start from domains: `generate` and `graph`."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from turnsmith.cli import options

Domains = Annotated[
    str, Option(help="Domain names and .py files, separated by commas. Default: the eight standard ones.")
]
Recipe = Annotated[Path | None, Option("--config", help="A TOML file of these options. Flags override it.")]


def generate(
    context: Context,
    config: Recipe = None,
    out: Annotated[Path, Option(help="The dataset's folder.")] = Path("outputs/dataset"),
    count: Annotated[int, Option(help="Accepted tasks over all splits.")] = 1000,
    seed: int = 0,
    domains: Domains = "",
    categories: Annotated[str, Option(help="Separated by commas. Default: an even mix of the multi-turn ones.")] = "",
    difficulty: Annotated[str, Option(help="Keep only these of easy, medium and hard.")] = "",
    hold_out: Annotated[str, Option(help="What only test has: shapes, phrasings, names of tools and domains.")] = "",
    extend: Annotated[str | None, Option(help="Add --count tasks to this dataset's, with its settings.")] = None,
    avoid: Annotated[str, Option(help="Datasets whose tasks are not to be repeated, separated by commas.")] = "",
    context_tokens: Annotated[int, Option(help="The size of the long result in long-context tasks.")] = 8000,
    personas: Annotated[str | None, Option(help="A JSONL file with a `persona` on each line.")] = None,
    workers: Annotated[int | None, Option(help="Processes. Default: one per core for large counts.")] = None,
    cluster: Annotated[str | None, Option(help="Make shards on the Dask scheduler at this address.")] = None,
    shards: Annotated[str | None, Option(help="An fsspec location for unfinished work. Default: in --out.")] = None,
    overwrite: options.Overwrite = False,
    writer: Annotated[str, Option(help="grammar, or llm to have --model reword the text.")] = "grammar",
    model: Annotated[str | None, Option(help="The LLM writer's model.")] = None,
    base_url: options.BaseUrl = None,
    concurrency: Annotated[int, Option(help="The LLM writer's requests in flight, in each worker.")] = 8,
    cache: Annotated[Path | None, Option(help="Where its replies are kept. Default: ~/.cache/turnsmith.")] = None,
    extra: options.Extra = "{}",
    timeout: options.Timeout = 300,
    retries: options.Retries = 8,
) -> None:
    """Generate a validated dataset. The same command continues a run that was stopped."""
    from turnsmith.cli.display import counts, progress_bar, say
    from turnsmith.pipeline import recipe as recipes
    from turnsmith.pipeline.generation import Generation

    flags = options.given(context, "config", "overwrite")
    if "extra" in flags and (parsed := options.endpoint("", None, extra, timeout, retries)):
        flags["extra"] = parsed.extra
    recipe = recipes.Recipe.read(config, **flags)
    generation, count, out = Generation.plan(**recipe.arguments(), overwrite=overwrite), recipe.count, recipe.out
    with progress_bar("Generating", count) as progress:
        from turnsmith.flows.generate import run_generation

        result = run_generation(generation, recipe, progress)
    manifest, rejected = result.manifest, result.manifest.rejects.total()
    if result.shards_made or result.shards_reused:
        sizes = f"{'with the earlier ones, ' * bool(recipe.extend)}{counts(manifest.sizes)}"
        say(f"Wrote {count:,} validated tasks to {out} in {result.seconds:.1f} s: {sizes}.")
    else:
        say(f"{out} already holds these tasks: {counts(manifest.sizes)}.")
    if result.shards_reused:
        say(f"Reused {result.shards_reused:,} shards of a stopped run, and made {result.shards_made:,}.")
    say(f"Categories: {counts(manifest.categories)}.")
    reasons = f" ({counts(manifest.rejects)}; see {out / 'rejects.jsonl'})" if rejected else ""
    say(f"Accepted {count / (count + rejected):.1%} of candidates; rejected {rejected:,}{reasons}.")
    if result.usage:
        say(_writer_summary(result.usage, count))
    say(f"Next: turnsmith show {shlex.quote(str(out))}")


def _writer_summary(usage: Counter[str], count: int) -> str:
    from turnsmith.cli.display import counts

    faults = {name.removeprefix("rejected_"): n for name, n in usage.items() if name.startswith("rejected_")}
    return (
        f"LLM writer, per accepted task: {usage['calls'] / count:.2f} calls, {usage['input_tokens'] / count:.0f} input "
        f"and {usage['output_tokens'] / count:.0f} output tokens; {usage['cached']:,} replies came from the cache.\n"
        f"Of {usage['turns']:,} turns, it kept {usage['questions_kept']:,} reworded questions and "
        f"{usage['replies_kept']:,} replies; {usage['tasks_reverted']:,} tasks then failed a check and were reverted. "
        f"Rewrites rejected: {counts(faults) or 'none'}."
    )


def graph(
    out: Annotated[list[Path] | None, Option(help="A .svg or .graphml file. Default: both, in outputs/.")] = None,
    domains: Domains = "",
) -> None:
    """Draw the API dependency graph, and export it as GraphML."""
    from turnsmith.cli.display import counts, say
    from turnsmith.reports.graphs import dependency_graph, write_graph

    built = dependency_graph(options.listed(domains))
    paths = out or [Path("outputs/graph.svg"), Path("outputs/graph.graphml")]
    for path in paths:
        write_graph(built, path)
    edges = Counter(data["type"] for _, _, data in built.edges(data=True))
    say(f"{len(built)} tools and {edges.total():,} edges ({counts(edges)}). Wrote {' and '.join(map(str, paths))}.")
