"""Generates fresh tasks of each standard category, and measures their validity, their scores and their variety.

Usage: python benchmarks/dataset_audit.py [SEED]
"""

import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import turnsmith
from turnsmith.generators.categories import CATEGORIES
from turnsmith.reports.profile import Profile


def audit(folder: Path, category: str, count: int, seed: int) -> None:
    made = turnsmith.generate(folder / category, turnsmith.Config(count=count, seed=seed, categories=(category,)))
    valid = sum(report.ok and not report.unverified for report in turnsmith.validate(made.path))
    oracle, idle = (
        turnsmith.evaluate(made.path, folder / f"{category}-{agent}", agent=agent, split="all").pass_rate
        for agent in ("oracle", "idle")
    )
    accepted = count / (count + made.manifest.rejects.total())
    print(f"{category}: {valid:,} of {count:,} valid; {accepted:.1%} accepted; oracle {oracle:.1%}, idle {idle:.1%}")
    for size in (count, 1000) if category == "base" else ():
        profile = Profile()
        tasks = (task for task in turnsmith.load(made.path) if size == count or int(task.id.split("-")[-1]) < size)
        for task in islice(tasks, size):
            profile.add(task)
        print(
            f"  the first {profile.tasks:,}: {len(profile.sequences) / profile.tasks:.1%} distinct call sequences, "
            f"{len(profile.calls)} of {len(profile.offered)} tools, {len(profile.pairs):,} consecutive pairs, "
            f"{profile.turns / profile.tasks:.2f} turns, {profile.calls.total() / profile.tasks:.2f} calls"
        )
        print("   ", "; ".join(f"{trait} {number / profile.tasks:.0%}" for trait, number in profile.traits.items()))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        for name in (name for name, category in CATEGORIES.items() if not category.alone):
            audit(Path(temporary), name, 10_000 if name == "base" else 1000, int(sys.argv[1]) if sys.argv[1:] else 2027)
