"""A small working domain, with a test, to start from."""

import keyword
import re
import sys
from importlib.resources import files
from pathlib import Path

from turnsmith.authoring.destination import claim_file, tests_of
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import replacing


def new_domain(name: str, out: str | Path | None = None, *, overwrite: bool = False) -> tuple[Path, Path]:
    """Write `NAME.py`, or `out`, and its tests beside it. Returns both paths."""
    name = name.removesuffix(".py")
    if not re.fullmatch(r"[^\W\d][\w -]*", name):
        raise TurnsmithError(f"{name!r} cannot be a domain's name: use letters, digits and underscores.")
    name = re.sub("[ -]", "_", name)
    paths = claim_with_tests(out or f"{name}.py", overwrite)
    for path, text in zip(paths, starter(name, paths[0]), strict=True):
        with replacing(path) as file:
            file.write(text)
    return paths


def claim_with_tests(out: str | Path, overwrite: bool) -> tuple[Path, Path]:
    """The paths of a domain and of its tests, which import it by its file's name."""
    path = claim_file(out, overwrite)
    if not path.stem.isidentifier() or keyword.iskeyword(path.stem) or path.stem in sys.stdlib_module_names:
        raise TurnsmithError(f"Python could not import {path.name} as a module of your own. Choose another name.")
    return path, claim_file(tests_of(path), overwrite)


def starter(name: str, path: Path) -> tuple[str, str]:
    """The source of the domain and of its tests."""
    domain, tests = (
        files(__package__).joinpath(f"starter_{part}.py.txt").read_text("utf-8") for part in ("domain", "tests")
    )
    return domain.replace("FILE_NAME", path.name).replace("DOMAIN_NAME", name), tests.replace("MODULE_NAME", path.stem)
