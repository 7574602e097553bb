"""The flow that generates instructions for a catalog: a Prefect task for each batch."""

from collections.abc import Callable
from functools import partial
from typing import Any

from prefect import Task
from prefect.cache_policies import NO_CACHE
from prefect.utilities.annotations import quote

from turnsmith.flows.running import run_flow
from turnsmith.pipeline.instructions import Draft, Instructing, Instructions

task = Task(
    Instructing.batch, "batch", task_run_name="batch-{start}-{stop}", cache_policy=NO_CACHE, persist_result=False
)


def instructions_flow(job: Instructing, progress: Callable[[int], None] = lambda _: None) -> Instructions:
    """Run planned instructions under Prefect."""

    def batch(job: Instructing, start: int, stop: int) -> list[Draft]:
        quoted: Any = quote(job)  # or Prefect would search the whole catalog for futures
        return task(quoted, start, stop)

    return run_flow("turnsmith-instructions", job.settings, partial(job.run, progress, batch))
