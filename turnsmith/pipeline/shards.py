"""One shard of a generation run: sample a range of indexes, check each candidate, and make rows of those that pass."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from pydantic_core import to_json

from turnsmith.core.cache import CachedModel
from turnsmith.core.client import Client
from turnsmith.core.config import Config
from turnsmith.core.environment import Domains
from turnsmith.core.garbage import uncollected
from turnsmith.core.rows import to_row
from turnsmith.core.task import Task, tool_name
from turnsmith.generators.llm.writer import rewrite
from turnsmith.generators.plan import Unfit
from turnsmith.pipeline.job import Job, Prepared
from turnsmith.pipeline.shard_store import Shard, ShardStore, Slot
from turnsmith.validators import check_task
from turnsmith.validators.fresh import fingerprints

ATTEMPTS = 6
ATTEMPTS_FOR_A_DIFFICULTY = 30
_SAMPLING = threading.Lock()
"""A sampler has one Faker, and a Dask worker may run shards on several threads."""


def make_shard(job: Job, start: int, stop: int, store: ShardStore | None = None) -> bytes | None:
    """The shard of some indexes, which is the same wherever it is made. Given a store, it is saved and not returned."""
    with _SAMPLING:
        prepared = job.prepare()
    model = CachedModel(Client(job.endpoint, job.concurrency), job.cache) if job.endpoint else None
    # Tools are most of a row, and tasks that offer the same ones share one string.
    tools: dict[tuple[object, ...], str] = {}

    def finish(found: tuple[Slot, Task | None]) -> Slot:
        slot, task = found
        if task and model:
            task = _rewritten(task, model, prepared[1])
        if task:
            names = (*task.domains, len(task.tools), tool_name(task.tools[0]))
            tools[names] = tools.get(names) or to_json(task.tools).decode()
            slot.row, slot.marks = to_row(task, tools[names]), fingerprints(task)
        return slot

    found = (search_index(prepared, job.config, index) for index in range(start, stop))
    if model:
        with ThreadPoolExecutor(job.concurrency) as pool:
            data = Shard(list(pool.map(finish, found)), model.usage).encode()
    else:
        with uncollected():
            data = Shard(list(map(finish, found)), Counter()).encode()
    if not store:
        return data
    store.save(start, stop, data)
    return None


def search_index(prepared: Prepared, config: Config, index: int) -> tuple[Slot, Task | None]:
    """The first valid candidate of an index, if there is one, and those before it that were turned down."""
    slot, (sampler, domains, hold_out) = Slot(), prepared
    for attempt in range(ATTEMPTS_FOR_A_DIFFICULTY if config.difficulty else ATTEMPTS):
        try:
            with _SAMPLING:
                task = hold_out.sample(sampler, index, attempt)
        except Unfit:
            slot.rejects.append(reject("no_plan", index=index, attempt=attempt))
            continue
        if config.difficulty and not (task.difficulty and task.difficulty.level in config.difficulty):
            continue
        report = check_task(task, domains)
        if report.ok:
            return slot, task
        candidate = task.model_dump(exclude_defaults=True)
        slot.rejects.append(reject(report.problems[0].check, index=index, problems=report.problems, task=candidate))
    return slot, None


def reject(reason: str, **details: object) -> tuple[str, str]:
    """A reason, and the line that is saved for it."""
    return reason, to_json({"reason": reason, **details}).decode()


def _rewritten(task: Task, model: CachedModel, domains: Domains) -> Task:
    written = rewrite(task, model)
    if written is task or check_task(written, domains).ok:
        return written
    model.count(tasks_reverted=1)
    return task
