"""Checking code that a model wrote, in another process with limits and none of the user's environment."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from turnsmith.authoring.destination import tests_of

SECONDS = 180
LONGEST_REPORT = 6000


def trial(name: str, source: str, tests: str, seconds: int = SECONDS) -> str:
    """What is wrong with a domain and its tests, or "" if nothing is. `name` is that of the domain's file."""
    with TemporaryDirectory() as folder, TemporaryFile() as output:
        path = Path(folder).resolve() / name
        path.write_text(source, encoding="utf-8", errors="replace")
        tests_of(path).write_text(tests, encoding="utf-8", errors="replace")
        command = [sys.executable, "-I", "-B", "-X", "utf8", "-m", "turnsmith.authoring.confined", name, str(seconds)]
        with subprocess.Popen(
            command,
            cwd=folder,
            env={"HOME": folder, "TMPDIR": folder},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        ) as process:
            try:
                status = process.wait(seconds)
            except subprocess.TimeoutExpired:
                status = -signal.SIGXCPU
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        output.seek(0)
        report = output.read(LONGEST_REPORT).decode(errors="replace").replace(f"{path.parent}{os.sep}", "").strip()
    if status == -signal.SIGXCPU:
        return f"{report}\nThe check did not finish within {seconds} seconds. Is there an endless loop?".strip()
    # Code can end its own process with any status, and so only the last word of the check itself is a pass.
    return "" if status == 0 and report.endswith(PASSED) else report or f"The check ended with status {status}."


PASSED = "Every check and test passed."
