"""The commands about scores: `evaluate` and `report`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from turnsmith.cli import options

if TYPE_CHECKING:
    from turnsmith.evaluator.metrics import Summary
    from turnsmith.evaluator.statistics import Rate


def evaluate(
    data: options.Data,
    out: Annotated[Path, Option(help="The run's folder. The same command resumes it.", show_default=False)],
    model: Annotated[str | None, Option(help="A model's name at the endpoint.")] = None,
    base_url: options.BaseUrl = None,
    agent: Annotated[str | None, Option(help="oracle, idle, or your own as module:callable.")] = None,
    predictions: Annotated[Path | None, Option(help="A JSONL file of predictions.")] = None,
    split: Annotated[str, Option(help="train, validation, test or all. A JSONL file is taken whole.")] = "test",
    trials: Annotated[int, Option(help="Episodes for each task, for pass^k.")] = 1,
    limit: Annotated[int | None, Option(help="Only the first so many tasks.")] = None,
    concurrency: Annotated[int | None, Option(help="Requests in flight. Default: 8 for a model, else 1.")] = None,
    max_steps: Annotated[int, Option(help="Messages from the agent in one turn.")] = 20,
    replay_history: Annotated[bool, Option("--replay-history", help="Start each turn from the reference.")] = False,
    prompted: Annotated[bool, Option("--prompted", help="For models without native tool calls.")] = False,
    user_model: Annotated[str | None, Option(help="A model that plays the customer in tasks with a scenario.")] = None,
    user_base_url: Annotated[str | None, Option(help="Its endpoint. Default: --base-url.")] = None,
    user_persona: Annotated[Literal["none", "easy", "hard"], Option(help="How that customer behaves.")] = "none",
    mode: Annotated[
        Literal["default", "no-user", "oracle-plan"], Option(help="For tasks with a scenario.")
    ] = "default",
    policy: Annotated[Literal["plain", "workflow"], Option(help="How their policy is written.")] = "plain",
    max_turns: Annotated[int, Option(help="Turns with a user who follows no script.")] = 60,
    extra: options.Extra = "{}",
    timeout: options.Timeout = 300,
    retries: options.Retries = 8,
    domains: options.DomainFiles = "",
    overwrite: options.Overwrite = False,
) -> None:
    """Score a model, an agent or predictions. Exits with 1 if any episode ends in an error."""
    from turnsmith.cli.display import progress_bar, say
    from turnsmith.pipeline.evaluation import Evaluation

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
        domains=options.listed(domains),
        overwrite=overwrite,
    )
    with progress_bar("Evaluating", evaluation.episodes) as progress:
        if model:
            from turnsmith.flows.evaluate import evaluate_flow

            summary = evaluate_flow(evaluation, progress)
        else:
            summary = evaluation.run(progress)
    _print_summary(summary)
    say(f"Next: turnsmith report {shlex.quote(str(out))}")
    if summary.errors:
        raise Exit(1)


def _rate(rate: "Rate") -> str:
    return f"{rate.passed:,} of {rate.total:,}, {rate.rate:.1%} (95% interval {rate.low:.1%} to {rate.high:.1%})"


def _print_summary(summary: "Summary") -> None:
    from turnsmith.cli.display import counts, say

    say(_rate(summary.tasks), "Tasks passed: ")
    say(_rate(summary.turns), "Turns passed: ")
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
