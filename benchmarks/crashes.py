"""Stop `turnsmith generate` at random moments, run it again, and compare with an undisturbed run. Linux only.

python benchmarks/crashes.py [MOMENTS [FAULT ...]]

For each sort of fault, one run is stopped at that many moments in turn, and then left to finish. A full disk is
played by a file size limit of 0 on the running command and its workers, so that each write fails.
"""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

FAULTS = {
    "kill -9": lambda pid: os.kill(pid, signal.SIGKILL),
    "Ctrl-C": lambda pid: os.killpg(pid, signal.SIGINT),
    "full disk": lambda pid: [
        one.rlimit(psutil.RLIMIT_FSIZE, (0, 0)) for one in (psutil.Process(pid), *psutil.Process(pid).children())
    ],
}
# The large context only makes the shards small, so that there are many.
SETTINGS = "--count 3000 --domains trading,messaging --categories base --context-tokens 256000"


def start(out, workers):
    command = [
        sys.executable,
        "-m",
        "turnsmith",
        "generate",
        "--out",
        out,
        "--workers",
        str(workers),
        *SETTINGS.split(),
    ]
    return subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job would ignore it
    )


def saved(out):
    return {path.name: path.stat().st_mtime_ns for path in out.glob(".shards/*/*.parquet")}


def contents(out):
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}


def main(home, moments, names):
    rng = Random(1)
    for name in names:
        out, remade, tracebacks, endings = home / name, 0, 0, set()
        for moment in range(moments):
            before, run = saved(out), start(out, workers=1 + moment % 2)
            more = rng.randint(1, 3)
            while run.poll() is None and len(saved(out)) < len(before) + more:
                time.sleep(0.02)
            time.sleep(rng.random() * 0.1)
            assert run.poll() is None, run.communicate()[0]
            FAULTS[name](run.pid)
            printed = run.communicate(timeout=90)[0]  # which also waits for any worker that is left
            assert run.returncode and not (out / "turnsmith.json").exists(), printed
            remade += len(before.items() - saved(out).items())
            tracebacks += "Traceback" in printed
            endings.add(f"{run.returncode} {''.join(re.findall('Error: .*', printed)[-1:]).replace(str(out), 'OUT')}")
        there, printed = len(saved(out)), start(out, 1).communicate()[0]
        start(home / "whole", 1).communicate()
        same = contents(out) == contents(home / "whole")
        print(
            f"{name}: {moments} stops, {tracebacks} with a traceback, {remade} saved shards made again; {there} saved, "
            f"then: {re.search('Reused.*', printed)[0]} Same files: {same}. {endings}"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 10, sys.argv[2:] or FAULTS)
