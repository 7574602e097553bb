"""One shard of a generation run: sample a range of indexes, check each candidate, and make rows of those that pass."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from pydantic_core import to_json

from turnsmith.api_codebase import Catalog
from turnsmith.core.client import Client, Endpoint
from turnsmith.core.config import Config
from turnsmith.core.environment import Domains
from turnsmith.core.rows import Row, to_row
from turnsmith.core.task import Task, tool_name
from turnsmith.generators.llm.cache import CachedModel
from turnsmith.generators.llm.writer import rewrite
from turnsmith.generators.personas import Sketch
from turnsmith.generators.plan import Unfit
from turnsmith.generators.sampler import Sampler
from turnsmith.pipeline.splits import HoldOut
from turnsmith.validators import check_task
from turnsmith.validators.fresh import Fingerprints, fingerprints

ATTEMPTS = 6
ATTEMPTS_FOR_A_DIFFICULTY = 30


@dataclass(frozen=True, eq=False)
class Job:
    """All that a worker needs."""

    config: Config
    sketches: tuple[Sketch, ...] = ()
    endpoint: Endpoint | None = None
    cache: Path = Path()
    concurrency: int = 1


@dataclass(slots=True)
class Slot:
    """What came of one index: perhaps a task, and the candidates before it that were turned down."""

    rejects: list[tuple[str, str]] = field(default_factory=list)
    """Each one's reason, and its line in the rejects file."""
    row: Row | None = None
    marks: Fingerprints = field(default_factory=lambda: Fingerprints({}))


class Shard:
    """Not a dataclass, which Prefect would search from top to bottom for futures."""

    def __init__(self, slots: list[Slot], usage: Counter[str]) -> None:
        self.slots, self.usage = slots, usage


@lru_cache(maxsize=4)
def prepare(config: Config, sketches: tuple[Sketch, ...]) -> tuple[Sampler, Domains, HoldOut]:
    """The sampler, the domains and what is held out, built once in each process."""
    catalog = Catalog(config.domains, config.categories)
    domains = {name: catalog[name] for name in catalog.chosen}
    return Sampler(config, domains, sketches), domains, HoldOut.of(config, domains)


def make_shard(job: Job, start: int, stop: int) -> Shard:
    """The slots of some indexes, which are the same wherever and whenever they are made."""
    _, domains, _ = prepare(job.config, job.sketches)
    model = CachedModel(Client(job.endpoint, job.concurrency), job.cache) if job.endpoint else None
    # Tools are most of a row. Tasks that offer the same ones share one string, which is then pickled only once.
    tools: dict[tuple[object, ...], str] = {}

    def finish(found: tuple[Slot, Task | None]) -> Slot:
        slot, task = found
        if task and model:
            task = _rewritten(task, model, domains)
        if task:
            names = (*task.domains, len(task.tools), tool_name(task.tools[0]))
            tools[names] = tools.get(names) or to_json(task.tools).decode()
            slot.row, slot.marks = to_row(task, tools[names]), fingerprints(task)
        return slot

    found = (_search(job, index) for index in range(start, stop))
    if not model:
        return Shard(list(map(finish, found)), Counter())
    with ThreadPoolExecutor(job.concurrency) as pool:
        return Shard(list(pool.map(finish, found)), model.usage)


def _search(job: Job, index: int) -> tuple[Slot, Task | None]:
    slot, config = Slot(), job.config
    sampler, domains, hold_out = prepare(config, job.sketches)
    for attempt in range(ATTEMPTS_FOR_A_DIFFICULTY if config.difficulty else ATTEMPTS):
        try:
            task = sampler.sample(index, attempt)
        except Unfit:
            slot.rejects.append(reject("no_plan", index=index, attempt=attempt))
            continue
        if config.difficulty and not (task.difficulty and task.difficulty.level in config.difficulty):
            continue
        hold_out.place(task, index)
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
