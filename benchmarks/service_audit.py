"""Generates tasks for each customer-service domain, and checks them, their coverage and the scorer.

Run from the repository's root: python -m benchmarks.service_audit [COUNT] [SEED]
"""

import sys
from collections import Counter
from math import prod
from pathlib import Path
from tempfile import TemporaryDirectory

import turnsmith
from tests import service_players
from tests.players import CATALOG
from turnsmith.generators.categories.dual_control import MOST_FAULTS, groups


def combinations(sizes: list[int], most: int) -> int:
    """The ways of taking one fault each from 1 to `most` groups of these sizes."""
    ways = [1] + [0] * most
    for size in sizes:
        ways = [1] + [ways[taken] + ways[taken - 1] * size for taken in range(1, most + 1)]
    return sum(ways[1:]) if most < len(sizes) else prod(size + 1 for size in sizes) - 1


def audit(name: str, folder: Path, count: int, seed: int) -> None:
    domain = CATALOG[name]
    made = turnsmith.generate(folder / name, turnsmith.Config(count=count, seed=seed, domains=(name,)))
    tasks = list(turnsmith.load(made.path))
    valid = sum(report.ok and not report.unverified for report in turnsmith.validate(tasks))
    print(f"{name}: {valid} of {count} valid; rejected candidates {dict(made.manifest.rejects)}")
    for mode in ("default", "no-user", "oracle-plan"):
        summary = turnsmith.evaluate(made.path, folder / f"{name}-{mode}", agent="oracle", split="all", mode=mode)
        print(f"  oracle, {mode}: {summary.pass_rate:.1%}")
    called = Counter(call.name for task in tasks for call in task.calls())
    declined = Counter(turn.gap.rule for task in tasks for turn in task.turns if turn.forbidden)
    for rule in domain.policy:
        print(f"  rule {rule.name}: kept {sum(called[tool] for tool in rule.tools)}, declined {declined[rule.name]}")
    if domain.faults:
        drawn = {fault for task in tasks for fault in task.scenario.faults}
        print(
            f"  faults drawn: {len(drawn)} of {len(domain.faults)}; intents {dict(Counter(t.variant for t in tasks))}"
        )
        print(f"  tasks by number of faults: {sorted(Counter(len(t.scenario.faults) for t in tasks).items())}")
        for intent in domain.intents:
            print(f"  {intent}: {combinations([len(g) for g in groups(domain, intent)], MOST_FAULTS):,} combinations")
    for player in service_players.WRONG:
        scores = [turnsmith.score(task, played).passed for task in tasks if (played := player(task))]
        print(f"  {player.__name__}: passes {sum(scores)} of {len(scores)}")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        for domain_name in ("retail", "airline", "telecom"):
            audit(domain_name, Path(temporary), *map(int, [*sys.argv[1:], *("1000", "2027")[len(sys.argv) - 1 :]]))
