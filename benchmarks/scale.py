"""Large runs of base tasks on the command line: python -m benchmarks.scale FOLDER [--help]"""

import argparse
import shutil
from pathlib import Path

from benchmarks.meter import command


def show(name: str, count: int, *words: object) -> None:
    cost = command(*words)
    print(
        f"{name} {count:,}: {cost.wall:,.1f} s, {1000 * cost.wall / count:.2f} ms a task, "
        f"{count / cost.cpu:,.0f} a CPU-second, {cost.megabytes:,.0f} MB",
        *(f"    {line}" for line in cost.printed.splitlines()[-4:]),
        sep="\n",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="A million tasks need about 40 GB here, most for their export.")
    parser.add_argument("--counts", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--workers", type=int, nargs="+", default=[2])
    parser.add_argument("--seed", type=int, default=2028)
    parser.add_argument("--steps", nargs="+", default=["generate", "validate", "evaluate", "export"])
    options = parser.parse_args()
    for count in options.counts:
        data, run, rows = (options.folder / f"{name}-{count}" for name in ("data", "run", "rows"))
        for workers in options.workers if "generate" in options.steps else ():
            shutil.rmtree(data, ignore_errors=True)
            settings = "--count", count, "--seed", options.seed, "--categories", "base", "--workers", workers
            show(f"generate, {workers} worker(s),", count, "generate", "--out", data, *settings)
        if "validate" in options.steps:
            show("validate", count, "validate", data)
        if "evaluate" in options.steps:
            shutil.rmtree(run, ignore_errors=True)
            show("evaluate", count, "evaluate", data, "--out", run, "--agent", "oracle", "--split", "all")
        if "export" in options.steps:
            show("export", count, "export", data, "--format", "jsonl", "--out", rows)
            rows.unlink()
