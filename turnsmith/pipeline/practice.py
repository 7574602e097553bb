"""An RL environment on tasks that are made as they are needed, or on a dataset's."""

import zlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from turnsmith.api_codebase import Catalog
from turnsmith.core.config import Config
from turnsmith.core.dataset import Data, load
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task
from turnsmith.evaluator.episode import Rules
from turnsmith.generators.personas import read_personas
from turnsmith.pipeline.job import Job
from turnsmith.pipeline.shards import search
from turnsmith.training.environment import RLEnvironment

FAR = 10**12
"""Indexes start far past any dataset's, so a dataset of the same seed does not have its test tasks replayed."""
TRIES = 200
REMEMBERED = 256
"""Tasks that are kept at hand, since a trainer plays each several times."""


def environment(
    source: Config | Data | None = None,
    *,
    split: str | None = None,
    max_steps: int = Rules.max_steps,
    domains: Iterable[str] = (),
) -> RLEnvironment:
    """An environment on endless fresh tasks of a `Config`, or on one split of a dataset (`train`), round and round.

    >>> env = environment(Config(seed=1, domains=("tickets",)))
    >>> env.reset().messages[-1]["role"]
    'user'
    """
    if max_steps < 2:
        raise TurnsmithError("max_steps must be at least 2, for a call and a reply.")
    if source is None or isinstance(source, Config):
        if split or domains:
            raise TurnsmithError("`split` and `domains` are for a dataset. A Config names its own domains.")
        source = source or Config()
        tasks, domains = _fresh(source), source.domains
    else:
        tasks = _stored(source, split)
    return RLEnvironment(lru_cache(REMEMBERED)(tasks), Catalog(domains), Rules(max_steps))


def _fresh(config: Config) -> Callable[[int], Task]:
    if config.writer != "grammar":
        raise TurnsmithError("Fresh tasks are worded by the grammar. For the LLM writer's, generate a dataset first.")
    prepared = Job(config, tuple(read_personas(Path(config.personas))) if config.personas else ()).prepare()

    def task(index: int) -> Task:
        for start in range(FAR + index, TRIES * FAR + index, FAR):
            # A task comes with a split only when something is held out.
            if (found := search(prepared, config, [start])[0][1]) and found.split in ("", "train"):
                return found.model_copy(update={"split": "train"})
        raise TurnsmithError("These domains and settings give no valid task to train on.")

    return task


def _stored(data: Data, split: str | None) -> Callable[[int], Task]:
    packed = [zlib.compress(task.to_json().encode(), 1) for task in load(data).only(split or "train")]
    return lambda index: Task.model_validate_json(zlib.decompress(packed[index % len(packed)]))
