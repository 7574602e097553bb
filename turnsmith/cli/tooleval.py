"""The commands that set an agent on a catalog's APIs: `catalog evaluate`, `compare`, `paths` and `playground`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from turnsmith.cli import options

JudgeModel = Annotated[str, Option(help="The model that judges.", show_default=False)]
Votes = Annotated[int, Option(help="The judge's votes on each question.")]
OwnAgent = Annotated[str | None, Option(help="Your own agent as module:callable, in place of --model.")]


def evaluate(
    catalog: options.Catalog,
    queries: options.Queries,
    out: options.RunFolder,
    judge_model: JudgeModel,
    judge_base_url: options.OtherUrl = None,
    votes: Votes = 3,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    agent: OwnAgent = None,
    prompted: options.Prompted = False,
    strategy: options.Strategy = "react",
    open_domain: Annotated[bool, Option("--open-domain", help="Retrieve APIs, in place of each query's own.")] = False,
    budget: options.Budget = 200,
    width: options.Width = 2,
    pool: options.Pool = 64,
    reflections: options.Reflections = 3,
    context_tokens: options.ContextTokens = 128_000,
    max_steps: options.MaxSteps = 20,
    retriever: options.Retriever = "lexical",
    encoder: options.Encoder = None,
    recordings: options.Recordings = None,
    simulator_model: options.Simulator = None,
    simulator_base_url: options.OtherUrl = None,
    run_code: options.RunCode = False,
    seed: Annotated[int, Option(help="For the seeded replies of APIs.")] = 0,
    trials: options.Trials = 1,
    limit: options.Limit = None,
    concurrency: options.InFlight = None,
    cache: options.Cache = None,
    extra: options.Extra = "{}",
    timeout: options.Timeout = 300,
    retries: options.Retries = 8,
    overwrite: options.Overwrite = False,
) -> None:
    """ToolEval: serve queries from virtual APIs, and have a judge vote. Exits with 1 if an episode ends in an error."""
    from turnsmith.catalogs.virtual import VirtualApis
    from turnsmith.cli.evaluate import run_evaluation
    from turnsmith.evaluator.strategies import Strategy
    from turnsmith.pipeline.tooleval import ToolEvaluation

    shared = extra, timeout, retries
    judge = options.endpoint(judge_model, judge_base_url or base_url, *shared)
    assert judge
    simulator = options.endpoint(simulator_model, simulator_base_url or (simulator_model and base_url), *shared)
    evaluation = ToolEvaluation.plan(
        catalog,
        queries,
        out,
        judge=judge,
        agent=agent,
        endpoint=options.endpoint(model, model and base_url, *shared),
        prompted=prompted,
        strategy=Strategy(strategy, budget, width, pool, reflections, context_tokens),
        open_domain=open_domain,
        retriever=retriever,
        encoder=encoder,
        apis=VirtualApis(recordings=recordings, simulator=simulator, run_code=run_code, seed=seed, cache=cache),
        votes=votes,
        trials=trials,
        limit=limit,
        concurrency=concurrency,
        max_steps=max_steps,
        cache=cache,
        overwrite=overwrite,
    )
    run_evaluation(evaluation, as_flow=bool(model))


def compare(
    run: Annotated[Path, Argument(help="A run of `catalog evaluate`.", show_default=False)],
    reference: Annotated[Path, Argument(help="The run that it is set against.", show_default=False)],
    judge_model: JudgeModel,
    base_url: options.BaseUrl = None,
    votes: Votes = 3,
    concurrency: Annotated[int, Option(help="Requests in flight.")] = 8,
    context_tokens: options.ContextTokens = 128_000,
    cache: options.Cache = None,
    extra: options.Extra = "{}",
    timeout: options.Timeout = 300,
    retries: options.Retries = 8,
) -> None:
    """ToolEval's win rate of one run over another. Exits with 1 if a pair could not be judged."""
    from turnsmith.cli.display import say
    from turnsmith.pipeline.tooleval import win_rate

    judge = options.endpoint(judge_model, base_url, extra, timeout, retries)
    assert judge
    found = win_rate(
        run, reference, judge=judge, votes=votes, concurrency=concurrency, context_tokens=context_tokens, cache=cache
    )
    tally = f"wins {found.wins:,}, ties {found.ties:,}, losses {found.losses:,}; sign test p = {found.p_value:.3g}"
    say(f"{found.win_rate:.1%} ({tally})", "Win rate: ")
    if found.errors:
        say(f"{found.errors:,} pairs, counted as not won. {found.first_error}", "Errors: ", "red")
        raise Exit(1)


def paths(
    run: Annotated[Path, Argument(help="A run that was played with a strategy.", show_default=False)],
    out: Annotated[Path, Option(help="The JSONL file to write.", show_default=False)],
) -> None:
    """Export a run's successful paths as training data, without their abandoned branches."""
    from turnsmith.cli.display import say
    from turnsmith.pipeline.paths import export_paths

    say(f"Wrote {export_paths(run, out):,} conversations to {out}.")


def playground(
    catalog: options.Catalog,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    agent: OwnAgent = None,
    prompted: options.Prompted = False,
    budget: options.Budget = 40,
    pool: options.Pool = 16,
    context_tokens: options.ContextTokens = 128_000,
    retriever: options.Retriever = "lexical",
    encoder: options.Encoder = None,
    recordings: options.Recordings = None,
    simulator_model: options.Simulator = None,
    run_code: options.RunCode = False,
    port: Annotated[int | None, Option(min=1, max=65535, help="Default: the first that is free from 7860.")] = None,
    extra: options.Extra = "{}",
    timeout: options.Timeout = 300,
    retries: options.Retries = 8,
) -> None:
    """Type a request in a browser, and watch tools being found and called. Needs the playground extra."""
    from turnsmith.catalogs.virtual import VirtualApis
    from turnsmith.cli.display import say
    from turnsmith.evaluator.strategies import Strategy
    from turnsmith.pipeline.playground import playground as serve

    simulator = options.endpoint(simulator_model, simulator_model and base_url, extra, timeout, retries)
    server = serve(
        catalog,
        agent=agent,
        endpoint=options.endpoint(model, base_url if model or not simulator else None, extra, timeout, retries),
        prompted=prompted,
        strategy=Strategy(budget=budget, pool=pool, context_tokens=context_tokens),
        retriever=retriever,
        encoder=encoder,
        apis=VirtualApis(recordings=recordings, simulator=simulator, run_code=run_code),
        port=port,
    )
    say(f"Open {server.url} and press Ctrl+C here to stop.")
    server.wait()
