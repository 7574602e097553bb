"""Cutting a run into shards, having them made or finding them saved, and handing them back in index order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from turnsmith.core.errors import TurnsmithError
from turnsmith.pipeline.job import Job, start_worker
from turnsmith.pipeline.shard_store import Shard, ShardStore
from turnsmith.pipeline.shards import make_shard

SHARD_SIZE = 400

Wait = Callable[[], bytes | None]
Submit = Callable[[Job, int, int, ShardStore | None], Wait]
"""Starts `make_shard` somewhere, and returns a function that waits for it."""


@contextmanager
def locally(workers: int) -> Iterator[Submit]:
    """Make shards in this process, or on a pool of them."""
    if workers == 1:
        yield lambda *shard: partial(make_shard, *shard)
        return
    pool = ProcessPoolExecutor(workers, initializer=start_worker)
    try:
        yield lambda *shard: pool.submit(make_shard, *shard).result
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass
class Dispatch:
    """The shards of one run."""

    job: Job
    workers: int
    submit: Submit
    store: ShardStore
    shared: bool
    """Whether the workers write to the store themselves."""
    made: int = 0
    reused: int = 0

    def shards(self, start: int, needed: Callable[[], int]) -> Iterator[Shard]:
        """Shards from an index on, with a few in flight and hardly more indexes than tasks are still needed."""
        saved, flying = self.store.saved(), deque[tuple[int, int, Wait | None]]()
        while needed():
            while len(flying) < 2 * self.workers and (short := needed() - sum(b - a for a, b, _ in flying)) > 0:
                if stop := saved.pop(start, None):
                    flying.append((start, stop, None))
                else:
                    stop = min([start + self._size(needed(), short), *(later for later in saved if later > start)])
                    flying.append((start, stop, self._begin(start, stop)))
                start = stop
            first, stop, wait = flying.popleft()
            if not wait and (shard := Shard.decode(self.store.read(first, stop))):
                self.reused += 1
            else:
                shard = self._collect(first, stop, wait or self._begin(first, stop))
                self.made += 1
            yield shard

    def _size(self, needed: int, short: int) -> int:
        """The indexes in the next shard, when so many tasks are needed and the shards in flight fall so far short."""
        config = self.job.config
        # A long context makes each task large.
        usual = min(SHARD_SIZE * 8000 // config.context_tokens, SHARD_SIZE, -(-config.count // self.workers))
        if self.job.endpoint:  # a model is paid for every task, so none is made to spare
            return min(usual, 4 * self.job.concurrency, short)
        # Prefect spends a fifth of a second on each shard, so they are larger until the end is near.
        size, spare = max(usual, min(3 * usual, needed // (6 * self.workers))), 2 + config.count // 200
        return min(size + min(spare, 10), short + spare)

    def _begin(self, start: int, stop: int) -> Wait:
        return self.submit(self.job, start, stop, self.store if self.shared else None)

    def _collect(self, start: int, stop: int, wait: Wait) -> Shard:
        if data := wait():
            self.store.save(start, stop, data)
        if shard := Shard.decode(data or self.store.read(start, stop)):
            return shard
        raise TurnsmithError(f"The shard {start}-{stop} was damaged on its way here. The same command will carry on.")
