"""Times every feature through the Python API and the command line, small and large: python -m benchmarks [WORD ...]"""

import argparse
import secrets
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.features import Feature, features
from benchmarks.meter import command


def measure(feature: Feature, out: Path) -> str:
    """One row of the table. The API's time leaves out imports, and the command's includes all of its start."""
    feature.prepare()
    began = time.process_time()
    feature.api(out / "api")
    seconds = time.process_time() - began
    row = f"| {feature.name} | {feature.size:,} | {seconds:.2f} | {feature.size / seconds:,.0f} |"
    if not feature.words:
        return f"{row} | | |"
    cost = command(*feature.words(out / "cli"))
    return f"{row} {cost.wall:.1f} | {cost.cpu:.1f} | {cost.megabytes:,.0f} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="Time only the features whose names hold one of these.")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 2000])
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="Default: a new one each time.")
    options = parser.parse_args()
    print(f"Seed {options.seed}. --help takes {min(command('--help').wall for _ in range(5)):.2f} s.\n")
    print("| feature | size | API, CPU s | a second | command, wall s | CPU s | MB |\n" + "|---" * 7 + "|")
    with TemporaryDirectory() as temporary:
        home, out = Path(temporary), Path(temporary, "out")
        warm_ups = features(home / "warm-up", 50, options.seed + 1)
        by_size = [features(home / str(size), size, options.seed) for size in options.sizes]
        for warm_up, *sized in zip(warm_ups, *by_size, strict=True):
            if options.words and not any(word in warm_up.name for word in options.words):
                continue
            for feature in (warm_up._replace(words=None), *sized):
                out.mkdir()
                row = measure(feature, out)
                shutil.rmtree(out)
                if feature in sized:
                    print(row, flush=True)
