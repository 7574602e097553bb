"""The commands that measure a dataset, make another from it, or publish it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option

from turnsmith.cli import options

if TYPE_CHECKING:
    from turnsmith.core.manifest import Manifest

Out = Annotated[Path, Option(help="The new dataset's folder.", show_default=False)]
SHOWN_LEAKS = 10


def stats(
    data: options.Data,
    split: options.Split = None,
    json: Annotated[bool, Option("--json", help="Print every count, as JSON.")] = False,
    domains: options.UnusedDomains = "",
) -> None:
    """Count what a dataset is made of."""
    from turnsmith.cli.display import counts, say
    from turnsmith.curation import statistics

    found = statistics.stats(data, split=split)
    if json:
        print(found.model_dump_json(indent=2, ensure_ascii=True))
        return
    for title, text in found.figures().items():
        say(text, f"{title}: ")
    for title, counted in found.mix.items():
        say(counts(counted), f"{'Turns in a task' if title == 'Turns' else title}: ")
    for trait, count in found.traits.items():
        say(f"{count / found.tasks:.0%}", f"Tasks with {trait}: ")


def filter(
    context: Context,
    data: options.Data,
    out: Out,
    split: Annotated[str, Option(help="Only these splits. Lists are separated by commas.")] = "",
    categories: Annotated[str, Option(help="Only these categories.")] = "",
    domains: Annotated[str, Option(help="Only tasks that use one of these domains, by name or file.")] = "",
    tools: Annotated[str, Option(help="Only tasks that call one of these tools.")] = "",
    difficulty: Annotated[str, Option(help="Only these of easy, medium and hard.")] = "",
    min_turns: int = 1,
    max_turns: int | None = None,
    hard_in: Annotated[str, Option(help="Only tasks that were hard in these runs.")] = "",
    max_pass_rate: Annotated[float, Option(help="The highest pass rate that counts as hard.")] = 0.5,
    limit: Annotated[int | None, Option(help="At most this many of each split.")] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Keep the tasks that meet every condition."""
    from turnsmith.curation.selecting import Filter, filter_tasks

    _wrote(
        filter_tasks(data, out, Filter.of(**options.given(context, "data", "out", "overwrite")), overwrite=overwrite),
        out,
    )


def balance(
    data: options.Data,
    out: Out,
    by: Annotated[str, Option(help="Any of category, domain, difficulty, style and turns.")] = "category",
    cap: Annotated[int | None, Option(help="The most of a group in each split. Default: the smallest group.")] = None,
    seed: int = 0,
    overwrite: options.Overwrite = False,
    domains: options.UnusedDomains = "",
) -> None:
    """Keep equally many tasks of each group."""
    from turnsmith.curation import selecting

    _wrote(selecting.balance(data, out, by=by, cap=cap, seed=seed, overwrite=overwrite), out)


def merge(
    data: Annotated[list[str], Argument(help="Dataset folders, Hub ids or JSONL files.", show_default=False)],
    out: Out,
    overwrite: options.Overwrite = False,
    domains: options.UnusedDomains = "",
) -> None:
    """Join datasets, without the tasks that repeat."""
    from turnsmith.curation import merging

    _wrote(merging.merge(data, out, overwrite=overwrite), out)


def dedupe(
    data: options.Data,
    out: Out,
    against: Annotated[str, Option(help="Also drop what these datasets have, separated by commas.")] = "",
    overwrite: options.Overwrite = False,
    domains: options.UnusedDomains = "",
) -> None:
    """Drop duplicates and near-duplicates."""
    from turnsmith.curation import merging

    _wrote(merging.dedupe(data, out, against=options.listed(against), overwrite=overwrite), out)


def contamination(
    reference: Annotated[str, Argument(help="The dataset that a model may have seen.", show_default=False)],
    other: Annotated[str | None, Argument(help="The one to check. Default: its own test against its train.")] = None,
    reference_split: Annotated[str | None, Option(help="One split of the reference.")] = None,
    split: Annotated[str | None, Option(help="One split of the dataset that is checked.")] = None,
    report: Annotated[Path | None, Option(help="Write a JSON line for each shared task to this file.")] = None,
    domains: options.UnusedDomains = "",
) -> None:
    """Find the tasks that two datasets share, or nearly. Exits with 1 if there are any."""
    from turnsmith.cli.display import say
    from turnsmith.core.files import refuse_to_overwrite, replacing
    from turnsmith.curation import overlap

    if report:
        refuse_to_overwrite(report, Path(reference), Path(other or reference))
    found = overlap.contamination(reference, other, reference_split=reference_split, split=split)
    if report:
        with replacing(report) as file:
            file.writelines(leak.model_dump_json() + "\n" for leak in found.leaks)
    for leak in found.leaks[:SHOWN_LEAKS]:
        shared = [f"the {what} of {name}" for what, name in (("plan", leak.plan), ("wording", leak.wording)) if name]
        say(f"has {' and '.join(shared)}", f"{leak.id} ", "red")
    plans, wordings = sum(bool(leak.plan) for leak in found.leaks), sum(bool(leak.wording) for leak in found.leaks)
    say(
        f"{len(found.leaks):,} of {found.checked:,} tasks are among the {found.reference:,} of the reference: "
        f"{plans:,} by plan, {wordings:,} by wording. {found.same_shape:,} have a sequence of tools that it has."
    )
    if found.leaks:
        raise Exit(1)


def push(
    context: Context,
    data: Annotated[str | None, Argument(help="A dataset folder. Default: the config's `out`.")] = None,
    repo_id: Annotated[str | None, Argument(help="owner/name on the Hugging Face Hub.", show_default=False)] = None,
    public: Annotated[bool, Option("--public/--private", help="Who can see a new repository.")] = False,
    license: Annotated[str | None, Option(help="A Hub licence id. Default: the card's, at first apache-2.0.")] = None,
    tag: Annotated[str | None, Option(help="A name for this revision.")] = None,
    config: Annotated[Path | None, Option(help="A TOML recipe with a [push] table. Flags override it.")] = None,
    domains: options.DomainFiles = "",
) -> None:
    """Validate a dataset, and upload it to the Hub in one commit."""
    from turnsmith.cli.display import progress_bar, say
    from turnsmith.core.errors import TurnsmithError
    from turnsmith.curation.publishing import Publication
    from turnsmith.pipeline.recipe import Recipe

    if not (data or config):
        raise TurnsmithError("Give a dataset folder and owner/name, or --config.")
    recipe = Recipe.read(config)
    target = recipe.push.model_dump() | options.given(context, "data", "config", "domains")
    publication = Publication.plan(data or recipe.out, **target, domains=options.listed(domains) or recipe.domains)
    with progress_bar("Validating", publication.dataset.size()) as progress:
        from turnsmith.flows.publish import push_flow

        pushed = push_flow(publication, progress)
    stale = f", and removed {pushed.removed:,} stale shards" * bool(pushed.removed)
    say(f"Pushed {publication.dataset.size():,} tasks to {pushed.repo_id}{stale}.")
    if pushed.private and publication.public:
        say("The repository was private and stays so. Its settings on the Hub can change that.")
    say(f"Revision: {pushed.revision} ({'private' if pushed.private else 'public'})")
    say(f"Next: turnsmith evaluate {pushed.data} --out RUN --model NAME")


def _wrote(manifest: "Manifest", out: Path) -> None:
    from turnsmith.cli.display import counts, say

    say(f"Wrote {sum(manifest.sizes.values()):,} tasks to {out}: {counts(manifest.sizes)}.")
    if manifest.rejects:
        say(f"Left out {manifest.rejects.total():,} ({counts(manifest.rejects)}; see {out / 'rejects.jsonl'}).")
