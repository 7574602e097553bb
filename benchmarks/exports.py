"""The speed and peak memory of each export, through the command, and the speed of the RL environment.

Run from the repository's root: python -m benchmarks.exports
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import turnsmith
from turnsmith.evaluator.episode import as_tool_call
from turnsmith.pipeline.exporting import FORMATS

SMALL, LARGE, EPISODES = 1000, 10_000, 300


def command(*arguments: object) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a command."""
    process = subprocess.Popen([sys.executable, "-m", "turnsmith", *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def generate(folder: Path, count: int) -> None:
    """In another process, because a child's peak memory starts from its parent's."""
    script = f"import turnsmith as t; t.generate({str(folder)!r}, t.Config(count={count}, seed=5, categories=['base']))"
    subprocess.run([sys.executable, "-c", script], check=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for count in (SMALL, LARGE):
            generate(Path(folder, str(count)), count)
        for name in FORMATS:
            options = "--format", name, "--split", "all", "--out", Path(folder, "rows.jsonl")
            (short, little), (long, much) = (command("export", Path(folder, str(n)), *options) for n in (SMALL, LARGE))
            rates = f"{LARGE / long:,.0f} tasks/s, or {(LARGE - SMALL) / (long - short):,.0f} without start-up"
            print(f"{name:15} {rates}; {little:.0f} MB at {SMALL:,} and {much:.0f} MB at {LARGE:,}")

    env = turnsmith.environment(turnsmith.Config(seed=5, categories=("base",)))
    began = time.process_time()
    for _ in range(EPISODES):
        env.reset()
        for turn in env.task.turns:
            for call in turn.calls:
                env.step({"tool_calls": [as_tool_call(call.name, call.arguments)]})
            env.step(turn.reply)
    print(f"environment     {EPISODES / (time.process_time() - began):.0f} fresh episodes/s, made, played and scored")
