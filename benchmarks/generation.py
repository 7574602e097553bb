"""Times generation, from sampling to Parquet on disk, and the commands that follow it. Takes a seed."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import turnsmith
from turnsmith.generators.categories import CATEGORIES

ROUNDS = 3


def cpu(work: Callable[..., object], *args: object, **options: object) -> float:
    began = time.process_time()
    work(*args, **options)
    return time.process_time() - began


def wall(*words: object) -> float:
    began = time.perf_counter()
    subprocess.run([Path(sys.executable).with_name("turnsmith"), *map(str, words)], check=True, capture_output=True)
    return time.perf_counter() - began


def main(folder: Path, seed: int) -> None:
    turnsmith.generate(folder / "start-up", turnsmith.Config(count=400, seed=seed - 1))
    rates: dict[str, list[float]] = {name: [] for name in CATEGORIES}
    for number in range(ROUNDS):  # interleaved, so that a busy moment does not fall on one category
        for name, measured in rates.items():
            count = 300 if name in ("long_context", "composite") else 4000 if name == "base" else 1500
            config = turnsmith.Config(count=count, seed=seed + number, categories=(name,))
            measured.append(count / cpu(turnsmith.generate, folder / f"{name}{number}", config))
    print(f"Validated tasks per CPU-second after start-up, median of {ROUNDS}:")
    for name, measured in rates.items():
        rate = statistics.median(measured)
        print(f"  {name:18} {rate:5.0f}   {statistics.median(rates['base']) / rate:.2f}x the time of base")

    base = folder / "base0"
    print("Base tasks per CPU-second through the Python API:")
    print(f"  validate {4000 / cpu(lambda: list(turnsmith.validate(base))):.0f}")
    print(f"  evaluate {4000 / cpu(turnsmith.evaluate, base, folder / 'run', agent='oracle', split='all'):.0f}")
    print(f"  export   {4000 / cpu(turnsmith.export, base, folder / 'base.jsonl'):.0f}")
    print("Seconds on the command line:")
    print(f"  --help                {statistics.median(wall('--help') for _ in range(9)):.2f}")
    print(f"  show                  {wall('show', base):.2f}")
    for count, workers in ((100, 1), (10_000, 1), (10_000, 2)):
        options = "--count", count, "--seed", seed, "--categories", "base", "--workers", workers
        seconds = wall("generate", "--out", folder / f"cli{count}-{workers}", *options)
        print(f"  generate {count:,} base on {workers} worker(s), Prefect included: {seconds:.1f}")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 900)
