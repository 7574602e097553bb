"""Names of tools that every chat API accepts. Datasets, runs and caches hold them, so none may ever change."""

import re
import zlib

LONGEST_NAME = 64
_FORBIDDEN = re.compile(r"[^A-Za-z0-9_-]")


def is_accepted(name: str) -> bool:
    """Whether a name can be sent as it is."""
    return 0 < len(name) <= LONGEST_NAME and not _FORBIDDEN.search(name)


def legible(name: str) -> str:
    """A name with one underscore for each run of characters that are not accepted. It may be long, or empty."""
    return re.sub("_+", "_", _FORBIDDEN.sub("_", name)).strip("_") if _FORBIDDEN.search(name) else name


def hashed(name: str, identity: bytes, filler: str) -> str:
    """An accepted name that ends in a hash of what it stands for, so that it stays apart from those like it."""
    mark = f"_{zlib.crc32(identity):08x}"
    return _FORBIDDEN.sub(filler, name)[: LONGEST_NAME - len(mark)] + mark
