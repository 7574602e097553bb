"""Evaluating an agent on queries that have no state, with a judge: pass rates of one run, and the win rate of two."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic import BaseModel

from turnsmith.catalogs.queries import Instruction, read_queries, require_distinct_ids
from turnsmith.catalogs.virtual import VirtualApis
from turnsmith.core.client import Endpoint, ServerFault
from turnsmith.core.dataset import file_digest
from turnsmith.core.errors import TurnsmithError
from turnsmith.evaluator import runs
from turnsmith.evaluator.agents import Agent, AgentFunction
from turnsmith.evaluator.episode import Rules
from turnsmith.evaluator.judge import Judge
from turnsmith.evaluator.metrics import Summary
from turnsmith.evaluator.queries import answer, given_apis, judged
from turnsmith.evaluator.statistics import sign_test
from turnsmith.evaluator.strategies import Strategist, Strategy
from turnsmith.evaluator.strategies.pool import Library
from turnsmith.pipeline.episodes import MODEL_CONCURRENCY, Runner, agent_for, model_for, require_positive
from turnsmith.pipeline.planning import running
from turnsmith.pipeline.retrieval import Method, Sources, build_retriever, load_catalog


@dataclass(frozen=True)
class ToolEvaluation:
    """A judged run whose settings have been checked."""

    queries: list[Instruction]
    runner: Runner
    agent: Agent
    judge: Judge
    strategy: Strategy
    library: Library
    rules: Rules
    open_domain: bool

    @classmethod
    def plan(
        cls,
        catalog: Sources,
        queries: str | Path,
        out: str | Path,
        *,
        judge: Endpoint,
        agent: str | AgentFunction | None = None,
        endpoint: Endpoint | None = None,
        prompted: bool = False,
        strategy: Strategy | None = None,
        open_domain: bool = False,
        retriever: Method = "lexical",
        encoder: str | None = None,
        apis: VirtualApis | None = None,
        votes: int = Judge.votes,
        trials: int = 1,
        limit: int | None = None,
        concurrency: int | None = None,
        max_steps: int = Rules.max_steps,
        cache: str | Path | None = None,
        overwrite: bool = False,
    ) -> "ToolEvaluation":
        """Have a model or an agent serve queries from a catalog's virtual APIs, and a judge vote on each answer.

        It is handed each query's APIs, unless the run is `open_domain` or the strategy is AnyTool's.
        """
        if (agent is None) == (endpoint is None) or agent == "oracle":
            raise TurnsmithError("Give either --model or --agent. Queries have no oracle.")
        require_positive(votes=votes, trials=trials, limit=limit, concurrency=concurrency, max_steps=max_steps)
        strategy, asked, catalog = strategy or Strategy(), read_queries(queries), load_catalog(catalog)
        require_distinct_ids(asked)
        apis, open_domain = apis or VirtualApis(cache=cache), open_domain or strategy.name == "anytool"
        library = Library(catalog, build_retriever(catalog, retriever, encoder), apis)
        if not open_domain and (bare := [query for query in asked[:limit] if not given_apis(query, library)]):
            raise TurnsmithError(
                f"Query {bare[0].query_id} names no API of this catalog. Give its catalog, or pass --open-domain."
            )
        concurrency = concurrency or (MODEL_CONCURRENCY if endpoint else 1)
        label, player, settings = agent_for(agent, endpoint, None, prompted, concurrency, cache)
        settings |= {"strategy": asdict(strategy), "max_steps": max_steps, "judge": judge.model, "votes": votes}
        settings |= {"catalog": catalog.digest, "open_domain": open_domain, **apis.settings}
        settings |= {"retriever": retriever, "encoder": encoder and Path(encoder).name}
        setup = runs.Setup(agent=label, dataset=file_digest(Path(queries))[:16], settings=settings)
        runs.claim(Path(out), setup, overwrite)
        runner = Runner(Path(out), setup, trials, concurrency, overwrite)
        voter = Judge(model_for(judge, concurrency, cache), votes, strategy.context_tokens)
        return cls(asked[:limit], runner, player, voter, strategy, library, Rules(max_steps), open_domain)

    @property
    def episodes(self) -> int:
        """How many episodes there will be."""
        return len(self.queries) * self.runner.trials

    def run(self, progress: Callable[[int], None] = lambda _: None) -> Summary:
        """Play and judge what is missing."""

        def play(query: Instruction, trial: int, agent: Agent) -> runs.Result:
            given = None if self.open_domain else given_apis(query, self.library)
            strategist = Strategist(agent, self.strategy, self.library, given)
            return judged(query, answer(query, trial, strategist, self.library, self.rules), self.judge, self.library)

        items = ((str(query.query_id), query) for query in self.queries)
        return self.runner.save(self.runner.play(items, self.agent, play, progress))


tooleval = running(ToolEvaluation.plan)


class WinRate(BaseModel):
    """One run against another. A tie is half a win, and an error is none."""

    win_rate: float
    wins: int
    ties: int
    losses: int
    errors: int
    first_error: str | None
    p_value: float


def win_rate(
    run: str | Path,
    reference: str | Path,
    *,
    judge: Endpoint,
    votes: int = Judge.votes,
    concurrency: int = MODEL_CONCURRENCY,
    context_tokens: int = Judge.context_tokens,
    cache: str | Path | None = None,
) -> WinRate:
    """Compare two judged runs, episode by episode. A pass beats a failure, and an answer beats none.

    The judge decides the rest, with `votes` in each order.
    """
    require_positive(votes=votes, concurrency=concurrency)
    setups = [runs.read_setup(Path(folder)) for folder in (run, reference)]
    if not all("judge" in setup.settings for setup in setups) or setups[0].dataset != setups[1].dataset:
        raise TurnsmithError("A win rate needs two runs of `turnsmith catalog evaluate` on the same queries.")
    ours, theirs = ({(r.id, r.trial): r for r in runs.read_results(Path(folder))} for folder in (run, reference))
    if not ours or ours.keys() != theirs.keys():
        raise TurnsmithError(
            f"The runs have {len(ours)} and {len(theirs)} episodes. Finish both with the same --limit and --trials."
        )
    voter = Judge(model_for(judge, concurrency, cache), votes, context_tokens)

    def outcome(key: tuple[str, int]) -> int | str:
        one, other = ours[key], theirs[key]
        if error := one.error or other.error:
            return error
        standing, rival = (result.passed + bool(result.turns[0].reply) for result in (one, other))
        try:
            same = standing == rival and standing
            margin = voter.preference(one.reference[0].user, one.turns[0], other.turns[0]) if same else standing - rival
        except ServerFault as fault:
            return str(fault)
        return (margin > 0) - (margin < 0)

    with ThreadPoolExecutor(concurrency) as pool:
        outcomes = Counter(pool.map(outcome, sorted(ours)))
    errors = [found for found in outcomes.elements() if isinstance(found, str)]
    return WinRate(
        win_rate=(outcomes[1] + outcomes[0] / 2) / len(ours),
        wins=outcomes[1],
        ties=outcomes[0],
        losses=outcomes[-1],
        errors=len(errors),
        first_error=errors[0] if errors else None,
        p_value=sign_test(outcomes[1], outcomes[-1]),
    )
