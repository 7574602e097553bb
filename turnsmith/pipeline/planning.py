"""A job is planned, which checks its settings, and then run: by a flow, or at once by the Python API."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, Protocol, TypeVar

P = ParamSpec("P")
R = TypeVar("R", covariant=True)


class Planned(Protocol[R]):
    """A job that is ready."""

    def run(self) -> R: ...


def running(plan: Callable[P, Planned[R]]) -> Callable[P, R]:
    """The function that plans a job and runs it, with the planner's signature and docstring."""

    @wraps(plan, assigned=("__module__", "__doc__"))
    def run(*args: P.args, **settings: P.kwargs) -> R:
        return plan(*args, **settings).run()

    return run
