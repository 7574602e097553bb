"""The Prefect server that a flow reports to."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from prefect.client.orchestration import get_client
from prefect.events.worker import EventsWorker
from prefect.settings import PREFECT_API_URL, temporary_settings

from turnsmith.core.errors import TurnsmithError


@contextmanager
def prefect_server() -> Iterator[None]:
    """Use the server at `PREFECT_API_URL` or, without one, an embedded server that lives as long as the block."""
    if url := PREFECT_API_URL.value():
        with get_client(sync_client=True) as client:
            if error := client.api_healthcheck():
                address = re.sub(r"(?<=://)[^/@]*@", "", url)
                raise TurnsmithError(
                    f"Cannot reach the Prefect server at {address} (PREFECT_API_URL): {type(error).__name__}."
                )
        yield
        return
    from prefect.server.api.server import SubprocessASGIServer

    # Started here, and not left to Prefect, so that worker processes share it instead of each starting its own.
    with SubprocessASGIServer() as server, temporary_settings({PREFECT_API_URL: server.api_url}):
        try:
            yield
        finally:
            EventsWorker.drain_all(timeout=10)
