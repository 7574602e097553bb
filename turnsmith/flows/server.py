"""The Prefect server that a flow reports to."""

import logging
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import prefect.context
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
                address, cause = re.sub(r"(?<=://)[^/@]*@", "", url), type(error).__name__
                raise TurnsmithError(f"Cannot reach the Prefect server at {address} (PREFECT_API_URL): {cause}.")
        yield
        return
    # With the address among the settings, worker processes share this server instead of each starting one.
    with _embedded() as url, temporary_settings({PREFECT_API_URL: url}):
        # The thread that passes on the workers' events sees only the global settings. Without the address there, it
        # would start a second server as a subprocess, which outlives a kill.
        before = prefect.context.GLOBAL_SETTINGS_CONTEXT
        prefect.context.GLOBAL_SETTINGS_CONTEXT = prefect.context.get_settings_context()
        try:
            yield
        finally:
            prefect.context.GLOBAL_SETTINGS_CONTEXT = before
            logging.getLogger("EventsWorker").setLevel(logging.ERROR)  # it warns that it is doing just this
            EventsWorker.drain_all(timeout=10)


@contextmanager
def _embedded() -> Iterator[str]:
    """Prefect's server on a thread. As a subprocess it would import Prefect all over again, and outlive a kill."""
    import uvicorn
    from prefect.server.api.server import create_app

    app = create_app(ephemeral=True, final=True)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="critical", timeout_graceful_shutdown=3))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started:
            thread.join(0.02)
            if not thread.is_alive():
                raise TurnsmithError(
                    "The embedded Prefect server did not start. Is its database in PREFECT_HOME usable?"
                )
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/api"
        finally:
            server.should_exit = True
            thread.join(10)
