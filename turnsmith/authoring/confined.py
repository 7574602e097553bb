"""The process in which a model's draft is checked. See `sandbox.py`.

The limits and the audit hook stop careless code. They are not proof against code that sets out to escape.
"""

import os
import resource
import runpy
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import turnsmith
from turnsmith.authoring.checking import check_domains
from turnsmith.authoring.destination import tests_of
from turnsmith.authoring.sandbox import PASSED
from turnsmith.core.errors import TurnsmithError, located

MEMORY, FILE_SIZE = 2 * 2**30, 10 * 2**20
MOST_FAULTS = 12
_FORBIDDEN = (
    *("socket.", "subprocess.", "ctypes.", "resource.setrlimit"),
    *("os.system", "os.exec", "os.fork", "os.posix_spawn", "os.spawn", "os.kill", "os.link", "os.symlink"),
)
_CHANGES = ("os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.chmod", "os.chown", "os.truncate", "shutil.rmtree")


def confine(seconds: int) -> None:
    """Limit time, memory and file size. Forbid connections, processes, and files but for libraries and its own."""
    for limit, most in (
        (resource.RLIMIT_CPU, seconds),
        (resource.RLIMIT_DATA, MEMORY),
        (resource.RLIMIT_FSIZE, FILE_SIZE),
    ):
        resource.setrlimit(limit, (most, most + 1))
    own = Path.cwd().resolve()
    sys.path.insert(0, str(own))  # its tests must import this draft, and no other module of that name
    libraries = [Path(folder).resolve() for folder in (sys.prefix, sys.base_prefix, *turnsmith.__path__, *sys.path)]
    checkout = Path(turnsmith.__path__[0]).resolve().parent  # on the path if it is installed in place
    libraries = [folder for folder in libraries if folder != checkout or folder.name.endswith("-packages")]

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event.startswith(_FORBIDDEN):
            raise PermissionError(f"A domain may not use {event}.")
        if event == "open" or event in _CHANGES:
            reads = event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT)
            for name in (
                name for name in arguments[: 1 if event == "open" else 2] if isinstance(name, str | bytes | Path)
            ):
                path = Path(os.fsdecode(name)).resolve()
                if not any(map(path.is_relative_to, [own, *libraries] if reads else [own])):
                    raise PermissionError(f"A domain may not use the file {name!r}.")

    sys.addaudithook(audit)


def faults(path: Path) -> Iterator[str]:
    """What `domain check` finds and, if that is nothing, which tests fail."""
    tests = tests_of(path)
    try:
        found = [str(f) for checked in check_domains([str(path)]) for f in checked.findings if not f.warning]
    except TurnsmithError as error:
        found = [str(error)]
    yield from found
    name = tests.name
    try:
        functions = {} if found else {n: f for n, f in runpy.run_path(str(tests)).items() if n.startswith("test_")}
    except Exception as error:
        yield f"{name} does not load: {located(error, [str(tests), str(path)]) or repr(error)}"
        return
    if not (found or functions):
        yield f"{name} has no function whose name begins with test_."
    for name, function in functions.items():
        try:
            function()
        except Exception as error:
            yield f"{name} fails: {located(error, [str(tests), str(path)]) or repr(error)}"


def main(name: str, seconds: str) -> None:
    """Print the faults, and exit with 1 if there are any."""
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        confine(int(seconds))
        found = list(faults(Path(name).resolve()))
    print("\n".join(found[:MOST_FAULTS]) or PASSED)
    sys.exit(bool(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
