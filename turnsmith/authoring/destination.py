"""Where a domain's file may be written."""

from pathlib import Path

from turnsmith.core.errors import TurnsmithError


def claim_file(out: str | Path, overwrite: bool) -> Path:
    """Refuse a path that `--domains` would not take, or that holds someone's work."""
    path = Path(out)
    if path.suffix != ".py":
        raise TurnsmithError(f"A domain is a Python file, so {path} must end in .py.")
    if path.exists() and not overwrite:
        raise TurnsmithError(f"{path} exists. Choose another name, or pass --overwrite.")
    return path


def tests_of(path: Path) -> Path:
    """The file of a domain's own tests."""
    return path.with_name(f"test_{path.name}")
