"""Evaluating an agent on a dataset: run the episodes that a run still lacks, and summarize them all."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass
from hashlib import sha256
from itertools import islice
from pathlib import Path
from threading import Event, Lock
from typing import Any, get_args

from pydantic_core import to_json

from turnsmith.api_codebase import Catalog
from turnsmith.core.client import Client, Completion, Endpoint
from turnsmith.core.dataset import Data, Dataset, file_digest, load
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import replacing
from turnsmith.core.task import Task
from turnsmith.evaluator import agents, runs, scoring
from turnsmith.evaluator.agents import Agent, AgentFunction, Custom, Recorded
from turnsmith.evaluator.episode import Episode, Rules
from turnsmith.evaluator.metrics import Summary, summarize
from turnsmith.evaluator.model_agent import NativeModel, PromptedModel
from turnsmith.evaluator.modes import Mode, PolicyStyle
from turnsmith.evaluator.runner import run_episode
from turnsmith.evaluator.simulated_user import Manner, SimulatedUser
from turnsmith.evaluator.transcript import Transcript
from turnsmith.evaluator.users import User, default_user
from turnsmith.evaluator.verdict import Score

MODEL_CONCURRENCY = 8


@dataclass(frozen=True)
class Evaluation:
    """A run whose settings have been checked."""

    dataset: Dataset
    out: Path
    agent: Agent
    users: Callable[[Task], User]
    setup: runs.Setup
    domains: Catalog
    rules: Rules
    split: str
    trials: int
    limit: int | None
    concurrency: int
    overwrite: bool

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
        domains: Iterable[str] = (),
        overwrite: bool = False,
    ) -> "Evaluation":
        """Refuse bad settings before anything slow has started. See `evaluate`."""
        if sum(choice is not None for choice in (agent, endpoint, predictions)) != 1:
            raise TurnsmithError("Give exactly one of --model, --agent and --predictions.")
        counts = {
            "trials": trials,
            "limit": limit,
            "concurrency": concurrency,
            "max-steps": max_steps,
            "max-turns": max_turns,
        }
        if wrong := [name for name, count in counts.items() if count is not None and count < 1]:
            raise TurnsmithError(f"--{wrong[0]} must be at least 1.")
        for name, value, kind in (
            ("mode", mode, Mode),
            ("policy", policy, PolicyStyle),
            ("user-persona", user_persona, Manner),
        ):
            if value not in get_args(kind):
                raise TurnsmithError(f"--{name} must be one of {', '.join(get_args(kind))}.")
        if user and (mode == "no-user" or replay_history):
            raise TurnsmithError("--user-model goes with neither --mode no-user nor --replay-history.")
        dataset, rules = load(data), Rules(max_steps, replay_history, max_turns, mode, policy)
        digest = dataset.digest(split)
        concurrency = concurrency or (MODEL_CONCURRENCY if endpoint else 1)
        label, player, settings = _agent(agent, endpoint, predictions, prompted, concurrency)
        users = _simulated(user, user_persona, concurrency) if user else default_user
        settings |= {"user": user.model, "user_persona": user_persona} if user else {}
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
        return cls(
            dataset,
            Path(out),
            player,
            users,
            setup,
            Catalog(domains),
            rules,
            split,
            trials,
            limit,
            concurrency,
            overwrite,
        )

    @property
    def episodes(self) -> int | None:
        """How many episodes there will be, if that is known."""
        size = self.dataset.size(self.split)
        return size and min(size, self.limit or size) * self.trials

    def run(self, progress: Callable[[int], None] = lambda _: None) -> Summary:
        """Play what is missing. Each episode is on disk as soon as it ends."""
        ids: set[str] = set()
        lock, stopping = Lock(), Event()

        def agent(task: Task, episode: Episode) -> Completion:
            if stopping.is_set():
                raise InterruptedError
            return self.agent(task, episode)

        with runs.resuming(self.out, self.setup, self.overwrite) as (finished, file):

            def play(task: Task, trial: int) -> None:
                line = run_episode(task, trial, agent, self.domains, self.rules, self.users).model_dump_json() + "\n"
                with lock:
                    file.write(line)
                    progress(1)

            progress(len(finished))
            todo = ((task, n) for task in self._tasks(ids) for n in range(self.trials) if (task.id, n) not in finished)
            _each(play, todo, self.concurrency, stopping)
        summary = summarize(self.setup.agent, runs.read_results(self.out))
        if isinstance(self.agent, Recorded):
            summary.unused_predictions = len(self.agent.predictions.keys() - ids)
        with replacing(self.out / runs.SUMMARY) as file:
            file.write(summary.model_dump_json(indent=2) + "\n")
        return summary

    def _tasks(self, ids: set[str]) -> Iterator[Task]:
        for task in islice(self.dataset.tasks(self.split), self.limit):
            if task.id in ids:
                raise TurnsmithError(f"{self.dataset.path} has more than one task with the id {task.id!r}.")
            ids.add(task.id)
            yield task


def _agent(
    agent: str | AgentFunction | None,
    endpoint: Endpoint | None,
    predictions: str | Path | None,
    prompted: bool,
    in_flight: int,
) -> tuple[str, Agent, dict[str, Any]]:
    """An agent's label, the agent, and those of its settings that decide its results."""
    if endpoint:
        client = Client(endpoint, in_flight)
        client.check()
        # Extra fields may hold a secret, so only their hash is stored.
        extra = sha256(to_json(sorted(endpoint.extra.items()))).hexdigest()[:12] if endpoint.extra else None
        return (
            endpoint.model,
            (PromptedModel if prompted else NativeModel)(client),
            {"prompted": prompted, "extra": extra},
        )
    if predictions is not None:
        path = Path(predictions)
        return path.stem, Recorded(path), {"predictions": file_digest(path)[:16]}
    if callable(agent):
        return getattr(agent, "__qualname__", type(agent).__name__), Custom(agent), {}
    built_in: dict[str, Agent] = {"oracle": agents.oracle, "idle": agents.idle}
    return str(agent), built_in.get(str(agent)) or Custom.named(str(agent)), {}


def _simulated(endpoint: Endpoint, manner: Manner, in_flight: int) -> Callable[[Task], User]:
    """A model plays the user in each task that has a scenario. The others have only their script."""
    client = Client(endpoint, in_flight)
    client.check()
    return lambda task: SimulatedUser(client, task, task.scenario, manner) if task.scenario else default_user(task)


def _each(
    play: Callable[[Task, int], None], todo: Iterator[tuple[Task, int]], concurrency: int, stopping: Event
) -> None:
    """Play episodes, so many at a time, reading tasks only as they are needed."""
    if concurrency == 1:
        for episode in todo:
            play(*episode)
        return
    flying: set[Future[None]] = set()
    with ThreadPoolExecutor(concurrency) as pool:
        try:
            while flying := flying | {pool.submit(play, *e) for e in islice(todo, 2 * concurrency - len(flying))}:
                done, flying = wait(flying, return_when=FIRST_COMPLETED)
                for future in done:
                    future.result()
        finally:
            stopping.set()


def evaluate(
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
    domains: Iterable[str] = (),
    overwrite: bool = False,
) -> Summary:
    """Evaluate one of: an agent ("oracle", "idle", "module:callable" or a function), a model, or a predictions file.

    Calling it again with the same `out` resumes the run.

    >>> evaluate("outputs/sample", "outputs/run", endpoint=Endpoint("gpt-4.1-mini")).pass_rate  # doctest: +SKIP
    """
    return Evaluation.plan(**locals()).run()


def score(task: Task, prediction: Transcript | dict[str, Any], *, domains: Iterable[str] = ()) -> Score:
    """Score one prediction, `{id, turns: [{calls: [{name, arguments}], reply}]}`."""
    return scoring.score(task, Transcript.model_validate(prediction), Catalog(domains))
