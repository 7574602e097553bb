"""What every kind of run shares: choosing the agent, and playing the episodes that the run's folder still lacks."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice
from pathlib import Path
from threading import Event, Lock
from typing import Any, TypeVar

from pydantic_core import to_json

from turnsmith.core.cache import CachedModel
from turnsmith.core.client import Client, Completion, Endpoint, Model
from turnsmith.core.dataset import file_digest
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import replacing
from turnsmith.core.task import Task
from turnsmith.evaluator import agents, runs
from turnsmith.evaluator.agents import Agent, AgentFunction, Custom, Recorded
from turnsmith.evaluator.episode import Episode
from turnsmith.evaluator.metrics import Summary, summarize
from turnsmith.evaluator.model_agent import NativeModel, PromptedModel

MODEL_CONCURRENCY = 8
T = TypeVar("T")


@dataclass(frozen=True)
class Runner:
    """A run's folder, and how it is filled."""

    out: Path
    setup: runs.Setup
    trials: int
    concurrency: int
    overwrite: bool

    def play(
        self,
        items: Iterable[tuple[str, T]],
        agent: Agent,
        play: Callable[[T, int, Agent], runs.Result],
        progress: Callable[[int], None],
    ) -> Summary:
        """Play the missing trials of some tasks, given with their ids. Each episode is on disk as soon as it ends."""
        lock, stopping = Lock(), Event()

        def stoppable(task: Task, episode: Episode) -> Completion:
            if stopping.is_set():
                raise InterruptedError
            return agent(task, episode)

        with runs.resuming(self.out, self.setup, self.overwrite) as (finished, file):

            def one(item: T, trial: int) -> None:
                line = play(item, trial, stoppable).model_dump_json() + "\n"
                with lock:
                    file.write(line)
                    progress(1)

            progress(len(finished))
            _each(one, _missing(items, self.trials, finished), self.concurrency, stopping)
        return summarize(self.setup.agent, runs.read_results(self.out))

    def save(self, summary: Summary) -> Summary:
        """Write `summary.json`."""
        with replacing(self.out / runs.SUMMARY) as file:
            file.write(summary.model_dump_json(indent=2) + "\n")
        return summary


def require_positive(**counts: int | None) -> None:
    """Refuse a count below 1."""
    if wrong := [name for name, count in counts.items() if count is not None and count < 1]:
        raise TurnsmithError(f"--{wrong[0].replace('_', '-')} must be at least 1.")


def model_for(endpoint: Endpoint, in_flight: int, cache: str | Path | None) -> Model:
    """A model that has been reached or, with a cache, that will be once it is needed."""
    client = Client(endpoint, in_flight)
    if cache:
        return CachedModel(client, Path(cache))
    client.check()
    return client


def agent_for(
    agent: str | AgentFunction | None,
    endpoint: Endpoint | None,
    predictions: str | Path | None,
    prompted: bool,
    in_flight: int,
    cache: str | Path | None,
) -> tuple[str, Agent, dict[str, Any]]:
    """An agent's label, the agent, and those of its settings that decide its results."""
    if endpoint:
        # Extra fields may hold a secret, so only their hash is stored.
        extra = sha256(to_json(sorted(endpoint.extra.items()))).hexdigest()[:12] if endpoint.extra else None
        player = (PromptedModel if prompted else NativeModel)(model_for(endpoint, in_flight, cache))
        return endpoint.model, player, {"prompted": prompted, "extra": extra}
    if predictions is not None:
        path = Path(predictions)
        return path.stem, Recorded(path), {"predictions": file_digest(path)[:16]}
    if callable(agent):
        return getattr(agent, "__qualname__", type(agent).__name__), Custom(agent), {}
    built_in: dict[str, Agent] = {"oracle": agents.oracle, "idle": agents.idle}
    return str(agent), built_in.get(str(agent)) or Custom.named(str(agent)), {}


def _missing(items: Iterable[tuple[str, T]], trials: int, finished: set[tuple[str, int]]) -> Iterator[tuple[T, int]]:
    """The trials to play. A finished one is forgotten as it is passed, since there may be millions."""
    for key, item in items:
        for trial in range(trials):
            if (key, trial) in finished:
                finished.remove((key, trial))
            else:
                yield item, trial
    finished.clear()


def _each(play: Callable[[T, int], None], todo: Iterator[tuple[T, int]], concurrency: int, stopping: Event) -> None:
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
