"""Generating a dataset: hand out shards, take their tasks in index order, drop duplicates, split and write."""

import os
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from pathlib import Path

from turnsmith.core.client import Client, Endpoint
from turnsmith.core.config import Config
from turnsmith.core.dataset_writer import claim, writing
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.manifest import Manifest
from turnsmith.generators.personas import read_personas
from turnsmith.pipeline.shards import Job, Shard, make_shard, prepare, reject
from turnsmith.pipeline.splits import split_by_place
from turnsmith.validators.fresh import Seen

SHARD_SIZE = 400
GIVE_UP_AFTER = 400
"""Indexes in a row that bring no new task."""

Submit = Callable[[Job, int, int], Callable[[], Shard]]
"""Starts a shard somewhere, and returns a function that waits for it."""
Progress = Callable[[int], None]
"""Is told how many more are done."""


@dataclass
class Generated:
    """What a run made."""

    path: Path
    manifest: Manifest
    seconds: float = 0
    usage: Counter[str] = field(default_factory=Counter)
    """The LLM writer's calls, tokens and outcomes."""


@dataclass(frozen=True)
class Generation:
    """A run whose settings have been checked."""

    job: Job
    out: Path
    workers: int
    overwrite: bool

    @classmethod
    def plan(
        cls,
        config: Config,
        out: str | Path,
        *,
        workers: int = 1,
        overwrite: bool = False,
        endpoint: Endpoint | None = None,
        concurrency: int = 8,
        cache: str | Path | None = None,
    ) -> "Generation":
        """Refuse bad settings before anything slow has started."""
        if min(workers, concurrency) < 1:
            raise TurnsmithError("The number of workers and the concurrency must be at least 1.")
        if (config.writer == "llm") != (endpoint is not None):
            raise TurnsmithError("--writer llm and --model go together: give both or neither.")
        sketches = tuple(read_personas(Path(config.personas))) if config.personas else ()
        prepare(config, sketches)
        home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        job = Job(config, sketches, endpoint, Path(cache or home / "turnsmith" / "replies"), concurrency)
        generation = cls(job, Path(out), workers, overwrite)
        claim(generation.out, generation._manifest(), overwrite)
        if endpoint:
            Client(endpoint).check()
        return generation

    def run(self, submit: Submit | None = None, progress: Progress = lambda _: None) -> Generated:
        """Make the dataset: here, on a pool of processes, or wherever `submit` sends the shards."""
        began, config, seen = time.perf_counter(), self.job.config, Seen()
        result = Generated(self.out, self._manifest())
        accepted = barren = 0
        with ExitStack() as stack:
            writer = stack.enter_context(writing(self.out, result.manifest, self.overwrite))
            for shard in self._shards(
                submit or self._local(stack), lambda: config.count - result.manifest.categories.total()
            ):
                result.usage += shard.usage
                for slot in shard.slots:
                    if accepted == config.count:
                        break
                    for reason, line in slot.rejects:
                        writer.reject(reason, line)
                    if slot.row and (repeat := seen.admit(slot.row["id"], slot.marks)):
                        writer.reject(
                            *reject("fresh", id=slot.row["id"], problems=[{"check": "fresh", "message": repeat}])
                        )
                    elif slot.row:
                        writer.add(slot.row | {"split": slot.row["split"] or split_by_place(config.seed, accepted)})
                        accepted, barren = accepted + 1, -1
                        progress(1)
                    if (barren := barren + 1) >= GIVE_UP_AFTER:
                        raise TurnsmithError(
                            f"Only {accepted} of {config.count} tasks could be made: these domains and settings give "
                            f"no more new, valid ones. Rejected so far: {dict(result.manifest.rejects)}."
                        )
        result.seconds = time.perf_counter() - began
        return result

    def _local(self, stack: ExitStack) -> Submit:
        if self.workers == 1:
            return lambda *shard: partial(make_shard, *shard)
        pool = ProcessPoolExecutor(self.workers)
        stack.callback(pool.shutdown, cancel_futures=True)
        return lambda *shard: pool.submit(make_shard, *shard).result

    def _shards(self, submit: Submit, needed: Callable[[], int]) -> Iterator[Shard]:
        """Shards in index order, with a few in flight and hardly more indexes than are still needed."""
        flying: deque[tuple[int, Callable[[], Shard]]] = deque()
        # A model is paid for every task, so none is made to spare. A long context makes each task large.
        spare = 0 if self.job.endpoint else 2 + self.job.config.count // 200
        largest = min(SHARD_SIZE * 8000 // self.job.config.context_tokens, SHARD_SIZE, -(-needed() // self.workers))
        largest = min(largest, 4 * self.job.concurrency) if self.job.endpoint else largest + min(spare, 10)
        start = 0
        while needed():
            while len(flying) < 2 * self.workers and (short := needed() - sum(size for size, _ in flying)) > 0:
                size = min(largest, short + spare)
                flying.append((size, submit(self.job, start, start + size)))
                start += size
            yield flying.popleft()[1]()

    def _manifest(self) -> Manifest:
        """Files are recorded by name alone: a dataset holds no path of the machine that made it."""
        config = self.job.config.model_dump(mode="json")
        config["domains"] = sorted({Path(spec).name for spec in config["domains"]})
        config["personas"] = config["personas"] and Path(config["personas"]).name
        return Manifest(seed=self.job.config.seed, config=config, libraries={"faker": version("faker")})


def generate(
    out: str | Path,
    config: Config | None = None,
    *,
    workers: int = 1,
    overwrite: bool = False,
    endpoint: Endpoint | None = None,
    concurrency: int = 8,
    cache: str | Path | None = None,
) -> Generated:
    """Generate a dataset into a folder. `endpoint`, `concurrency` and `cache` are for the LLM writer.

    >>> generate("outputs/mine", Config(count=200, seed=7, domains=("trading", "messaging")))  # doctest: +SKIP
    """
    config = config or Config()
    if endpoint:
        config = config.model_copy(update={"writer": "llm", "model": endpoint.model})
    return Generation.plan(
        config, out, workers=workers, overwrite=overwrite, endpoint=endpoint, concurrency=concurrency, cache=cache
    ).run()
