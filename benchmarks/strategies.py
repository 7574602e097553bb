"""ReAct against DFSDT with a scripted agent that errs on purpose. It measures the search, and no model.

python -m benchmarks.strategies DATA
"""

import sys

import turnsmith
from tests.catalogs.rig import contest
from tests.players import games
from turnsmith import Strategy

played = games([task for task in turnsmith.load(sys.argv[1]) if not task.scenario], 0)
for budget in (5, 30):
    outcomes = {name: [contest(game, Strategy(name, budget)) for game in played] for name in ("react", "dfsdt")}
    for name, rows in outcomes.items():
        passed, clean, requests = (sum(row[column] for row in rows) for column in range(3))
        back = sum(event.kind == "backed_up" for row in rows for event in row[3].events)
        print(
            f"budget {budget}, {name}: {passed} of {len(rows)} pass, in {requests} requests; backed up {back} times; "
            f"{len(rows) - clean} end in a state that their surviving calls do not give"
        )
    pairs = [(flat[0], deep[0]) for flat, deep in zip(*outcomes.values(), strict=True)]
    print(f"  only DFSDT passes {pairs.count((False, True))}; only ReAct passes {pairs.count((True, False))}")
