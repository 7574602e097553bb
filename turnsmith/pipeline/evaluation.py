"""Evaluating an agent on a dataset: run the episodes that a run still lacks, and summarize them all."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any, get_args

from turnsmith.api_codebase import Catalog
from turnsmith.catalogs.catalog import ApiCatalog
from turnsmith.catalogs.sources import of_tool
from turnsmith.catalogs.virtual import VirtualApis
from turnsmith.core.client import Client, Endpoint
from turnsmith.core.dataset import Data, Dataset, load
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task, tool_name
from turnsmith.evaluator import runs, scoring
from turnsmith.evaluator.agents import Agent, AgentFunction, Recorded
from turnsmith.evaluator.episode import Rules
from turnsmith.evaluator.metrics import Summary
from turnsmith.evaluator.modes import Mode, PolicyStyle
from turnsmith.evaluator.runner import run_episode
from turnsmith.evaluator.simulated_user import Manner, SimulatedUser
from turnsmith.evaluator.strategies import Strategist, Strategy
from turnsmith.evaluator.strategies.pool import Library
from turnsmith.evaluator.transcript import Transcript
from turnsmith.evaluator.users import User, default_user
from turnsmith.evaluator.verdict import Score
from turnsmith.pipeline.episodes import MODEL_CONCURRENCY, Runner, agent_for, require_positive
from turnsmith.pipeline.planning import running
from turnsmith.pipeline.retrieval import Method, Sources, build_retriever, load_catalog


@dataclass(frozen=True)
class Evaluation:
    """A run whose settings have been checked."""

    dataset: Dataset
    runner: Runner
    agent: Agent
    users: Callable[[Task], User]
    domains: Catalog
    rules: Rules
    split: str
    limit: int | None
    strategy: Strategy | None
    library: Library | None

    @classmethod
    def plan(
        cls,
        data: Data,
        out: str | Path,
        *,
        agent: str | AgentFunction | None = None,
        endpoint: Endpoint | None = None,
        predictions: str | Path | None = None,
        prompted: bool = False,
        split: str = "test",
        trials: int = 1,
        limit: int | None = None,
        concurrency: int | None = None,
        max_steps: int = Rules.max_steps,
        replay_history: bool = False,
        user: Endpoint | None = None,
        user_persona: Manner = "none",
        mode: Mode = "default",
        policy: PolicyStyle = "plain",
        max_turns: int = Rules.max_turns,
        strategy: Strategy | None = None,
        catalog: Sources | None = None,
        retriever: Method = "lexical",
        encoder: str | None = None,
        cache: str | Path | None = None,
        domains: Iterable[str] = (),
        overwrite: bool = False,
    ) -> "Evaluation":
        """Evaluate one of: an agent ("oracle", "idle", "module:callable" or a function), a model, or predictions.

        With a `catalog`, each task's tools are hidden among its APIs. The same `out` again resumes the run.

        >>> evaluate("outputs/sample", "outputs/run", endpoint=Endpoint("gpt-4.1-mini")).pass_rate  # doctest: +SKIP
        """
        if sum(choice is not None for choice in (agent, endpoint, predictions)) != 1:
            raise TurnsmithError("Give exactly one of --model, --agent and --predictions.")
        require_positive(trials=trials, limit=limit, concurrency=concurrency, max_steps=max_steps, max_turns=max_turns)
        for name, value, kind in (
            ("mode", mode, Mode),
            ("policy", policy, PolicyStyle),
            ("user-persona", user_persona, Manner),
        ):
            if value not in get_args(kind):
                raise TurnsmithError(f"--{name} must be one of {', '.join(get_args(kind))}.")
        if user and (mode == "no-user" or replay_history):
            raise TurnsmithError("--user-model goes with neither --mode no-user nor --replay-history.")
        strategy = strategy or (None if catalog is None else Strategy())
        if strategy and (predictions is not None or (strategy.name == "anytool" and agent in ("oracle", "idle"))):
            raise TurnsmithError("This strategy needs a model or an agent of your own.")
        if catalog is None and (encoder or retriever != "lexical" or (strategy and strategy.name == "anytool")):
            raise TurnsmithError("--strategy anytool, --retriever and --encoder need --catalog.")
        dataset, rules = load(data), Rules(max_steps, replay_history, max_turns, mode, policy)
        digest = dataset.digest(split)
        concurrency = concurrency or (MODEL_CONCURRENCY if endpoint else 1)
        label, player, settings = agent_for(agent, endpoint, predictions, prompted, concurrency, cache)
        users = _simulated(user, user_persona, concurrency) if user else default_user
        settings |= {"user": user.model, "user_persona": user_persona} if user else {}
        known, library = Catalog(domains), None
        settings |= {"strategy": asdict(strategy)} if strategy else {}
        if catalog is not None:
            others = load_catalog(catalog)
            whole = _with_tools_of(dataset.tasks(split), others, known)
            planted = frozenset(range(len(others.apis), len(whole.apis)))
            library = Library(whole, build_retriever(whole, retriever, encoder), VirtualApis(cache=cache), planted)
            settings |= {"catalog": whole.digest, "retriever": retriever, "encoder": encoder and Path(encoder).name}
        setup = runs.Setup(agent=label, dataset=digest, settings=asdict(rules) | settings)
        runs.claim(Path(out), setup, overwrite)
        if isinstance(player, Recorded) and any(1 < len(p) != trials for p in player.predictions.values()):
            task_id, repeated = next(item for item in player.predictions.items() if 1 < len(item[1]) != trials)
            raise TurnsmithError(
                f"{predictions} has {len(repeated)} predictions for {task_id}. "
                f"Keep one, or pass --trials {len(repeated)}."
            )
        # A few more episodes than requests in flight, so that one is always ready when a slot comes free.
        concurrency += concurrency // 3 if endpoint else 0
        runner = Runner(Path(out), setup, trials, concurrency, overwrite)
        return cls(dataset, runner, player, users, known, rules, split, limit, strategy, library)

    @property
    def episodes(self) -> int | None:
        """How many episodes there will be, if that is known."""
        size = self.dataset.size(self.split)
        return size and min(size, self.limit or size) * self.runner.trials

    def run(self, progress: Callable[[int], None] = lambda _: None) -> Summary:
        """Play what is missing. Each episode is on disk as soon as it ends."""
        unused = set(self.agent.predictions if isinstance(self.agent, Recorded) else ())

        def play(task: Task, trial: int, agent: Agent) -> runs.Result:
            agent = Strategist(agent, self.strategy, self.library) if self.strategy else agent
            return run_episode(task, trial, agent, self.domains, self.rules, self.users)

        summary = self.runner.play(self._tasks(unused), self.agent, play, progress)
        summary.unused_predictions = len(unused)
        return self.runner.save(summary)

    def _tasks(self, unused: set[str]) -> Iterator[tuple[str, Task]]:
        """Each task with its id, which is taken out of `unused`."""
        ids: set[str] = set()
        for task in islice(self.dataset.tasks(self.split), self.limit):
            if task.id in ids:
                raise TurnsmithError(f"{self.dataset.path} has more than one task with the id {task.id!r}.")
            ids.add(task.id)
            unused.discard(task.id)
            yield task.id, task


def _with_tools_of(tasks: Iterable[Task], catalog: ApiCatalog, domains: Catalog) -> ApiCatalog:
    """The catalog, followed by the tasks' tools that it lacks."""
    apis = {(api.domain, api.name): None for api in catalog.apis if api.domain}
    planted = []
    for task in tasks:
        for domain in (domains[name] for name in task.domains if name in domains):
            for tool in (*task.tools, *(task.user_tools or ())):
                if tool_name(tool) in domain.tools and (domain.name, tool_name(tool)) not in apis:
                    apis[domain.name, tool_name(tool)] = None
                    planted.append(of_tool(domain, tool))
    return ApiCatalog([*catalog.apis, *planted], catalog.skipped)


def _simulated(endpoint: Endpoint, manner: Manner, in_flight: int) -> Callable[[Task], User]:
    """A model plays the user in each task that has a scenario. The others have only their script."""
    client = Client(endpoint, in_flight)
    client.check()
    return lambda task: SimulatedUser(client, task, task.scenario, manner) if task.scenario else default_user(task)


evaluate = running(Evaluation.plan)


def score(task: Task, prediction: Transcript | dict[str, Any], *, domains: Iterable[str] = ()) -> Score:
    """Score one prediction, `{id, turns: [{calls: [{name, arguments}], reply}]}`."""
    return scoring.score(task, Transcript.model_validate(prediction), Catalog(domains))
