"""The commands that start from domains: `generate` and `graph`."""

import os
import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Option

from turnsmith.cli import options

Domains = Annotated[
    str, Option(help="Domain names and .py files, separated by commas. Default: the eight standard ones.")
]
WORTH_WORKERS = 3000
"""Below this count, starting more processes costs more than it saves."""


def generate(
    out: Annotated[Path, Option(help="The dataset's folder.")] = Path("outputs/dataset"),
    count: Annotated[int, Option(help="Accepted tasks over all splits.")] = 1000,
    seed: int = 0,
    domains: Domains = "",
    categories: Annotated[str, Option(help="Separated by commas. Default: an even mix of the multi-turn ones.")] = "",
    difficulty: Annotated[str, Option(help="Keep only these of easy, medium and hard.")] = "",
    hold_out: Annotated[str, Option(help="What only test has: shapes, and names of tools and domains.")] = "",
    context_tokens: Annotated[int, Option(help="The size of the long result in long-context tasks.")] = 8000,
    personas: Annotated[str | None, Option(help="A JSONL file with a `persona` on each line.")] = None,
    workers: Annotated[int | None, Option(help="Processes. Default: one per core for large counts.")] = None,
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
    """Generate a validated dataset."""
    from turnsmith.cli.display import counts, progress_bar, say
    from turnsmith.core.config import Config
    from turnsmith.pipeline.generation import Generation

    config = Config.of(
        count=count,
        seed=seed,
        domains=options.listed(domains),
        categories=options.listed(categories.lower()),
        difficulty=options.listed(difficulty.lower()),
        hold_out=options.listed(hold_out),
        context_tokens=context_tokens,
        personas=personas,
        writer=writer,
        model=model,
    )
    if workers is None:
        workers = min(os.cpu_count() or 1, 8) if count >= WORTH_WORKERS and not model else 1
    endpoint = options.endpoint(model, base_url, extra, timeout, retries)
    generation = Generation.plan(
        config, out, workers=workers, overwrite=overwrite, endpoint=endpoint, concurrency=concurrency, cache=cache
    )
    with progress_bar("Generating", count) as progress:
        from turnsmith.flows.generate import generate_flow

        result = generate_flow(generation, progress)
    manifest, rejected = result.manifest, result.manifest.rejects.total()
    say(f"Wrote {count:,} validated tasks to {out} in {result.seconds:.1f} s: {counts(manifest.sizes)}.")
    say(f"Categories: {counts(manifest.categories)}.")
    reasons = f" ({counts(manifest.rejects)}; see {out / 'rejects.jsonl'})" if rejected else ""
    say(f"Accepted {count / (count + rejected):.1%} of candidates; rejected {rejected:,}{reasons}.")
    if endpoint:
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
