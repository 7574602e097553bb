"""The commands about scores: `evaluate` and `report`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from turnsmith.cli import options

if TYPE_CHECKING:
    from turnsmith.evaluator.metrics import Summary
    from turnsmith.evaluator.statistics import Rate
    from turnsmith.pipeline.evaluation import Evaluation
    from turnsmith.pipeline.tooleval import ToolEvaluation


def evaluate(
    data: options.Data,
    out: options.RunFolder,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    agent: Annotated[str | None, Option(help="oracle, idle, or your own as module:callable.")] = None,
    predictions: Annotated[Path | None, Option(help="A JSONL file of predictions.")] = None,
    split: Annotated[str, Option(help="train, validation, test or all. A JSONL file is taken whole.")] = "test",
    trials: options.Trials = 1,
    limit: options.Limit = None,
    concurrency: options.InFlight = None,
    max_steps: options.MaxSteps = 20,
    replay_history: Annotated[bool, Option("--replay-history", help="Start each turn from the reference.")] = False,
    prompted: options.Prompted = False,
    user_model: Annotated[str | None, Option(help="A model that plays the customer in tasks with a scenario.")] = None,
    user_base_url: options.OtherUrl = None,
    user_persona: Annotated[Literal["none", "easy", "hard"], Option(help="How that customer behaves.")] = "none",
    mode: Annotated[
        Literal["default", "no-user", "oracle-plan"], Option(help="For tasks with a scenario.")
    ] = "default",
    policy: Annotated[Literal["plain", "workflow"], Option(help="How their policy is written.")] = "plain",
    max_turns: Annotated[int, Option(help="Turns with a user who follows no script.")] = 60,
    catalog: Annotated[str | None, Option(help=f"Hide each task's tools among these. {options.CATALOG}")] = None,
    strategy: Annotated[
        options.StrategyName | None, Option(help="How the model is driven. Default: react with --catalog, else none.")
    ] = None,
    budget: options.Budget = 200,
    width: options.Width = 2,
    pool: options.Pool = 64,
    reflections: options.Reflections = 3,
    context_tokens: options.ContextTokens = 128_000,
    retriever: options.Retriever = "lexical",
    encoder: options.Encoder = None,
    cache: options.Cache = None,
    extra: options.Extra = "{}",
    timeout: options.Timeout = 300,
    retries: options.Retries = 8,
    domains: options.DomainFiles = "",
    overwrite: options.Overwrite = False,
) -> None:
    """Score a model, an agent or predictions. Exits with 1 if any episode ends in an error."""
    from turnsmith.evaluator.strategies import Strategy
    from turnsmith.pipeline.evaluation import Evaluation

    driving = Strategy(strategy or "react", budget, width, pool, reflections, context_tokens)
    evaluation = Evaluation.plan(
        data,
        out,
        agent=agent,
        endpoint=options.endpoint(model, base_url if model or not user_model else None, extra, timeout, retries),
        user=options.endpoint(user_model, user_base_url or (base_url if user_model else None), extra, timeout, retries),
        user_persona=user_persona,
        mode=mode,
        policy=policy,
        max_turns=max_turns,
        predictions=predictions,
        prompted=prompted,
        split=split,
        trials=trials,
        limit=limit,
        concurrency=concurrency,
        max_steps=max_steps,
        replay_history=replay_history,
        strategy=driving if strategy or catalog or driving != Strategy() else None,
        catalog=catalog,
        retriever=retriever,
        encoder=encoder,
        cache=cache,
        domains=options.listed(domains),
        overwrite=overwrite,
    )
    run_evaluation(evaluation, as_flow=bool(model))


def run_evaluation(evaluation: "Evaluation | ToolEvaluation", as_flow: bool) -> None:
    """Play a run with a progress bar, and print its summary."""
    from turnsmith.cli.display import counts, progress_bar, say

    if evaluation.library and evaluation.library.catalog.skipped:
        say(counts(evaluation.library.catalog.skipped), "Skipped in the catalog: ")
    with progress_bar("Evaluating", evaluation.episodes) as progress:
        if as_flow:
            from turnsmith.flows.evaluate import evaluate_flow

            summary = evaluate_flow(evaluation, progress)
        else:
            summary = evaluation.run(progress)
    _print_summary(summary)
    say(f"Next: turnsmith report {shlex.quote(str(evaluation.runner.out))}")
    if summary.errors:
        raise Exit(1)


def _rate(rate: "Rate") -> str:
    return f"{rate.passed:,} of {rate.total:,}, {rate.rate:.1%} (95% interval {rate.low:.1%} to {rate.high:.1%})"


def _print_summary(summary: "Summary") -> None:
    from turnsmith.cli.display import counts, say

    say(_rate(summary.tasks), "Tasks passed: ")
    if not (judged := summary.tooleval):
        say(_rate(summary.turns), "Turns passed: ")
    elif judged.solvable_pass_rate is not None:
        rate = f"{judged.solvable_pass_rate:.1%} of {judged.solvable:,} solvable, with {judged.unsure:,} unsure"
        say(rate, "Solvable pass rate: ")
    if search := summary.search:
        say(counts({"requests": summary.requests} | search.events), "Search: ")
        if search.tool_recall is not None:
            say(f"{search.tool_recall:.1%} of those that the reference calls", "Tools found: ")
        if search.origins:
            say(counts(search.origins), "Replies of the catalog's APIs: ")
    if len(by_category := summary.by.get("category", {})) > 1:
        say(", ".join(f"{name} {rates.tasks.rate:.0%}" for name, rates in by_category.items()), "By category: ")
    if len(summary.pass_hat_k) > 1:
        say(", ".join(f"k={k} {value:.1%}" for k, value in summary.pass_hat_k.items()), "pass^k: ")
    if summary.failures:
        say(counts(summary.failures), "Failed turns: ")
    if summary.user_faults:
        say(
            f"{summary.user_faults:,} tries were spoilt by the simulated user, and not held against the agent.",
            "User: ",
        )
    if summary.missing_predictions:
        say(f"{summary.missing_predictions:,} episodes have no prediction, and count as failures.", "Missing: ", "red")
    if summary.unused_predictions:
        say(f"{summary.unused_predictions:,} predictions are for tasks that were not evaluated.", "Unused: ")
    if summary.errors:
        text = (
            f"{summary.errors:,} episodes, counted as not passed; run this again to retry them. {summary.first_error}"
        )
        say(text, "Errors: ", "red")


def report(
    paths: Annotated[list[str], Argument(help="One dataset, or any number of runs.", show_default=False)],
    out: Annotated[Path, Option(help="The HTML file to write.")] = Path("outputs/report.html"),
    limit: Annotated[int, Option(min=0, help="Tasks, or episodes of each run, to show in full.")] = 200,
    domains: options.DomainFiles = "",
) -> None:
    """Write one self-contained HTML page about a dataset or about runs."""
    from turnsmith.cli.display import say
    from turnsmith.reports import pages

    pages.report(*paths, out=out, limit=limit, domains=options.listed(domains))
    say(f"Wrote {out}.")
