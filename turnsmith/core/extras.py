"""Importing a library that is not installed by default."""

from collections.abc import Iterator
from contextlib import contextmanager

from turnsmith.core.errors import TurnsmithError


@contextmanager
def needs_extra(name: str) -> Iterator[None]:
    """Say which extra a failed import belongs to."""
    try:
        yield
    except ImportError as error:
        raise TurnsmithError(
            f"This needs {error.name}, which comes with the {name!r} extra. In the clone, run: "
            f"uv pip install -e '.[{name}]' (or, without uv, pip install '.[{name}]')"
        ) from None
