"""One shard of a generation run: sample a range of indexes, check each candidate, and make rows of those that pass."""

import threading
from collections import Counter
from collections.abc import Iterable, Sequence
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
BATCH = 64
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

    # Doing one stage at a time, for tasks of one domain, keeps the code that is running in the processor's cache.
    order = sorted(range(start, stop), key=prepared[0].lead)
    found = (one for at in range(0, len(order), BATCH) for one in search(prepared, job.config, order[at : at + BATCH]))

    def encoded(finished: Iterable[Slot], usage: Counter[str]) -> bytes:
        slots = dict(zip(order, finished, strict=True))
        return Shard([slots[index] for index in range(start, stop)], usage).encode()

    if model:
        with ThreadPoolExecutor(job.concurrency) as pool:
            data = encoded(pool.map(finish, found), model.usage)
    else:
        with uncollected():
            data = encoded(map(finish, found), Counter())
    if not store:
        return data
    store.save(start, stop, data)
    return None


def search(prepared: Prepared, config: Config, indexes: Sequence[int]) -> list[tuple[Slot, Task | None]]:
    """The first valid candidate of each index, if there is one, and those before it that were turned down."""
    sampler, domains, hold_out = prepared
    slots, found = {index: Slot() for index in indexes}, dict[int, Task]()
    for attempt in range(ATTEMPTS_FOR_A_DIFFICULTY if config.difficulty else ATTEMPTS):
        candidates = {}
        for index in [index for index in indexes if index not in found]:
            try:
                with _SAMPLING:
                    candidates[index] = hold_out.sample(sampler, index, attempt)
            except Unfit:
                slots[index].rejects.append(reject("no_plan", index=index, attempt=attempt))
        for index, task in candidates.items():
            if config.difficulty and not (task.difficulty and task.difficulty.level in config.difficulty):
                continue
            if problems := check_task(task, domains).problems:
                candidate = task.model_dump(exclude_defaults=True)
                slots[index].rejects.append(reject(problems[0].check, index=index, problems=problems, task=candidate))
            else:
                found[index] = task
    return [(slot, found.get(index)) for index, slot in slots.items()]


def reject(reason: str, **details: object) -> tuple[str, str]:
    """A reason, and the line that is saved for it."""
    return reason, to_json({"reason": reason, **details}).decode()


def _rewritten(task: Task, model: CachedModel, domains: Domains) -> Task:
    written = rewrite(task, model)
    if written is task or check_task(written, domains).ok:
        return written
    model.count(tasks_reverted=1)
    return task
