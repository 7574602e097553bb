"""Measures the grammar writer's variety as distinct-3: the share of word trigrams that occur for the first time.

Trigrams are of lower-cased words within a turn, over as many tokens as BFCL's base questions have. Its score is 0.824.
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import turnsmith
from turnsmith.core.rewording import fixed_words

TOKENS = 23_448


def distinct_3(texts: Iterable[str]) -> float:
    trigrams, left = [], TOKENS
    for text in texts:
        words = re.findall(r"\w+", text.lower())[:left]
        trigrams += zip(words, words[1:], words[2:], strict=False)
        if not (left := left - len(words)):
            return len(set(trigrams)) / len(trigrams)
    raise ValueError("too few tokens")


def masked(task: turnsmith.Task, number: int) -> str:
    """A turn with one token in place of each value, description, back-reference and dictated text."""
    text = task.turns[number].user
    for words in fixed_words(task, number):
        text = re.sub(re.escape(words), "VALUE", text, flags=re.IGNORECASE)
    return re.sub(r"\d+", "0", text)


if __name__ == "__main__":
    for seed in map(int, sys.argv[1:] or ["101", "102", "103"]):
        with TemporaryDirectory() as folder:
            config = turnsmith.Config(count=700, seed=seed, categories=("base",))
            tasks = list(turnsmith.load(turnsmith.generate(Path(folder, "tasks"), config).path))
        turns = [(task, number) for task in tasks for number in range(len(task.turns))]
        plain, hidden = distinct_3(t.turns[n].user for t, n in turns), distinct_3(masked(t, n) for t, n in turns)
        print(f"seed {seed}: distinct-3 {plain:.3f}; with values masked {hidden:.3f}")
