"""Running shards on a Dask cluster, through Prefect's own task runner."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.extras import needs_extra

CONNECT_SECONDS = 10


@contextmanager
def on_cluster(address: str) -> Iterator[tuple[Any, int]]:
    """The task runner for the scheduler at an address, and its number of worker processes."""
    with needs_extra("dask"):
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
        from prefect_dask import DaskTaskRunner
    try:
        with Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
            workers = len(client.nthreads())
    except (OSError, ValueError) as error:
        raise TurnsmithError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    if not workers:
        raise TurnsmithError(f"The Dask scheduler at {address} has no workers.")
    try:
        yield DaskTaskRunner(address=address), workers
    except (KilledWorker, FutureCancelledError) as error:
        cause = "every worker that took a shard died" if isinstance(error, KilledWorker) else "its scheduler was lost"
        raise TurnsmithError(f"The Dask cluster failed: {cause}. The same command will carry on.") from None
