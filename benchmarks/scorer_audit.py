"""Plays wrong and right agents on fresh tasks, and counts the scorer's mistakes.

Run from the repository's root: python -m benchmarks.scorer_audit [COUNT] [SEED]
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import turnsmith
from tests import players


def main(count: int = 2000, seed: int = 2027) -> int:
    with TemporaryDirectory() as folder:
        made = turnsmith.generate(Path(folder, "tasks"), turnsmith.Config(count=count, seed=seed), workers=2)
        games = players.games(list(turnsmith.load(made.path)), seed)
    mistakes = 0
    for player in players.WRONG + players.RIGHT:
        played, wrong, kinds = 0, [], Counter()
        for game in games:
            if transcript := player(game):
                score = turnsmith.score(game.task, transcript)
                played += 1
                kinds.update([turn.failure for turn in score.turns if turn.failure][:1])
                if score.passed != (player in players.RIGHT):
                    wrong.append(game.task.id)
        mistakes += len(wrong)
        print(f"{player.__name__:30} played {played:5}, misjudged {len(wrong)} {wrong[:3] or ''} {dict(kinds) or ''}")
    return mistakes


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
