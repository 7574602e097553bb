"""Running a job as a Prefect flow, with stages and a summary that Prefect's UI shows."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from prefect import Flow, Task
from prefect.artifacts import create_table_artifact
from prefect.cache_policies import NO_CACHE
from prefect.exceptions import PrefectHTTPStatusError
from pydantic import BaseModel

from turnsmith.core.errors import TurnsmithError
from turnsmith.flows.server import prefect_server

T = TypeVar("T")
# Prefect sends a flow's parameters to its server and pickles its function for each worker. The job holds an
# endpoint's address and a progress bar, which must go to neither.
_JOB: ContextVar[tuple[Callable[[], Any], list[Any]]] = ContextVar("job")


def run_flow(name: str, settings: BaseModel, job: Callable[[], T], task_runner: Any = None) -> T:
    """Run the job as a flow whose parameters show the settings."""
    failures: list[BaseException] = []

    def watched() -> T:
        try:
            return job()
        except BaseException as error:
            failures.append(error)
            raise

    with _holding(watched) as results, prefect_server():
        try:
            Flow(_flow, name=name, task_runner=task_runner, persist_result=False)(settings.model_dump(mode="json"))
        except PrefectHTTPStatusError as error:
            # A full disk stops the job and then Prefect's record of that, whose error would hide the cause.
            if failures and not isinstance(failures[0], PrefectHTTPStatusError):
                raise failures[0] from None
            raise TurnsmithError(
                f"The Prefect server answered {error.response.status_code}. Is its database's disk full?"
            ) from None
    return results.pop()


def stage(name: str, job: Callable[[], T], run_name: str = "") -> T:
    """Run part of a flow as a task, in this process. Prefect never sees the result, which it would keep in memory."""
    with _holding(job) as results:
        Task(_work, name, task_run_name=run_name or name, cache_policy=NO_CACHE, persist_result=False)()
    return results.pop()


def summarize(key: str, figures: Mapping[str, str]) -> None:
    """Attach a table to the flow run."""
    create_table_artifact([{"figure": name, "value": value} for name, value in figures.items()], key, "Summary")


@contextmanager
def _holding(job: Callable[[], T]) -> Iterator[list[T]]:
    results: list[T] = []
    token = _JOB.set((job, results))
    try:
        yield results
    finally:
        _JOB.reset(token)


def _flow(settings: dict[str, Any]) -> None:
    _work()


def _work() -> None:
    job, results = _JOB.get()
    results.append(job())
