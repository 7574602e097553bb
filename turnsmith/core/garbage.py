"""Spending less time looking for reference cycles, of which turnsmith leaves next to none."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 200_000


def collect_seldom() -> None:
    """For a process of turnsmith's own. At Python's usual pace, collections take a fifth of Prefect's start."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


@contextmanager
def uncollected() -> Iterator[None]:
    """For a bounded piece of work in anybody's process."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
