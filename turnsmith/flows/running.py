"""Running a job as a Prefect flow."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from prefect import Flow
from pydantic import BaseModel

from turnsmith.flows.server import prefect_server

T = TypeVar("T")
# Prefect sends a flow's parameters to its server and pickles its function for each worker. The job holds an
# endpoint's address and a progress bar, which must go to neither.
_JOB: ContextVar[Callable[[], Any]] = ContextVar("job")


def run_flow(name: str, settings: BaseModel, job: Callable[[], T], task_runner: Any = None) -> T:
    """Run the job as a flow whose parameters show the settings."""
    token = _JOB.set(job)
    try:
        with prefect_server():
            flow = Flow(_body, name=name, task_runner=task_runner, persist_result=False)
            result: T = flow(settings.model_dump(mode="json"))
            return result
    finally:
        _JOB.reset(token)


def _body(settings: dict[str, Any]) -> Any:
    return _JOB.get()()
