"""The generation flow: a Prefect task for each shard."""

from collections.abc import Callable
from functools import partial
from typing import Any

from prefect import Task
from prefect.cache_policies import NO_CACHE
from prefect.task_runners import ProcessPoolTaskRunner
from prefect.utilities.annotations import quote

from turnsmith.flows.running import run_flow
from turnsmith.pipeline.generation import Generated, Generation, Progress
from turnsmith.pipeline.shards import Job, Shard, make_shard

shard = Task(make_shard, "shard", task_run_name="shard-{start}-{stop}", cache_policy=NO_CACHE, persist_result=False)


def generate_flow(generation: Generation, progress: Progress = lambda _: None) -> Generated:
    """Run a planned generation under Prefect."""

    def submit(job: Job, start: int, stop: int) -> Callable[[], Shard]:
        quoted: Any = quote(job)  # or Prefect would search every persona in it for futures
        if generation.workers == 1:
            return partial(shard, quoted, start, stop)
        return shard.submit(quoted, start, stop).result

    runner = ProcessPoolTaskRunner(generation.workers) if generation.workers > 1 else None
    return run_flow("turnsmith-generate", generation.job.config, partial(generation.run, submit, progress), runner)
