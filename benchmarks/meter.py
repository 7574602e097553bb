"""The time and memory of one `turnsmith` command, with all its processes."""

import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """The highest sum of the processes' resident memory, in which a shared page counts once for each."""
    printed: str


def command(*words: object) -> Cost:
    """Run a command, which must succeed and leave no process behind."""
    began, used, peak, children = time.perf_counter(), _children_cpu(), 0, set()
    with TemporaryFile("w+") as log:
        program = Path(sys.executable).with_name("turnsmith")
        process = psutil.Popen([program, *map(str, words)], stdout=log, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                children.update(living := process.children(recursive=True))
                peak = max(peak, sum(one.memory_info().rss for one in (process, *living)))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.02 if time.perf_counter() < began + 3 else 0.2)
        wall = time.perf_counter() - began
        log.seek(0)
        printed = log.read()
    assert process.returncode == 0 and "Traceback" not in printed, printed
    assert not [one for one in psutil.wait_procs(children, 2)[1] if one.status() != psutil.STATUS_ZOMBIE]
    return Cost(wall, _children_cpu() - used, peak / 1e6, printed)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
