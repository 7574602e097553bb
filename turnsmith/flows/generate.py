"""The generation flow: a Prefect task for each shard, under one that assembles the dataset."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from prefect import Task
from prefect.cache_policies import NO_CACHE
from prefect.task_runners import ProcessPoolTaskRunner

from turnsmith.core.card import counted
from turnsmith.flows.cluster import on_cluster
from turnsmith.flows.running import run_flow, stage, summarize
from turnsmith.pipeline.generation import Generated, Generation, Progress
from turnsmith.pipeline.job import Job, Parcel, start_worker
from turnsmith.pipeline.recipe import Recipe
from turnsmith.pipeline.shard_store import ShardStore
from turnsmith.pipeline.shards import make_shard


def _shard(start: int, stop: int, work: Callable[[], bytes | None]) -> bytes | None:
    """Inside a function, the job is safe from Prefect and Dask, which search and rebuild every collection."""
    return work()


shard = Task(_shard, "shard", task_run_name="shard-{start}-{stop}", cache_policy=NO_CACHE, persist_result=False)


def generate_flow(recipe: Recipe, *, overwrite: bool = False, progress: Progress = lambda _: None) -> Generated:
    """Generate under Prefect: in this process, on a pool of them, or on the recipe's Dask cluster."""
    return run_generation(Generation.plan(**recipe.arguments(), overwrite=overwrite), recipe, progress)


def run_generation(generation: Generation, recipe: Recipe, progress: Progress) -> Generated:
    """Run a generation that has been planned from a recipe."""
    if not recipe.cluster:
        pool = ProcessPoolTaskRunner(generation.workers, initializer=start_worker)
        return _run(generation, pool if generation.workers > 1 else None, progress)
    with on_cluster(recipe.cluster) as (runner, workers):
        job = replace(generation.job, parcel=Parcel.of(generation.job.config))
        return _run(replace(generation, job=job, workers=recipe.workers or workers), runner, progress)


def _run(generation: Generation, runner: Any, progress: Progress) -> Generated:
    def submit(job: Job, start: int, stop: int, store: ShardStore | None) -> Callable[[], bytes | None]:
        work = partial(make_shard, job, start, stop, store)
        if runner:
            return shard.submit(start, stop, work).result
        return partial(stage, "shard", work, f"shard-{start}-{stop}")

    def body() -> Generated:
        made = stage("assemble", partial(generation.run, submit, progress))
        summary = {
            "Tasks": counted(made.manifest.sizes),
            "Categories": counted(made.manifest.categories),
            "Domains": counted(made.manifest.domains),
            "Rejected": counted(made.manifest.rejects) or "none",
            "Shards": f"{made.shards_made:,} made, {made.shards_reused:,} reused",
            "Seconds": f"{made.seconds:.1f}",
        }
        summarize("turnsmith-generate", summary)
        return made

    return run_flow("turnsmith-generate", generation.job.config, body, runner)
