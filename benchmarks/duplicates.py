"""How the search for near-duplicates scales, and whether comparing every pair finds any that it missed.

python benchmarks/duplicates.py DATA            # train against test, at several sizes and then exactly
python benchmarks/duplicates.py DATA 1000000    # the index alone, filled with that many variations of DATA's tasks
"""

import re
import resource
import sys
import time
from collections import defaultdict
from itertools import islice, pairwise

import numpy as np

import turnsmith
from turnsmith.validators.fresh import Fingerprints, Seen, fingerprints


def shingles(task):
    """Written apart from the product's, and compared as text."""
    words = re.findall(r"[^\W\d_]+", " ".join(turn.user for turn in task.turns).lower())
    return set(pairwise(["", *words, ""]))


def audit(data):
    marks, holders, sizes, plans, tests = [], defaultdict(list), [], set(), []
    for task in turnsmith.load(data):
        marks.append((task.id, fingerprints(task)))
        plan = repr([(call.name, sorted(call.arguments.items())) for call in task.calls()])
        if task.split == "train":
            plans.add(plan)
            for pair in (pairs := shingles(task)):
                holders[pair].append(len(sizes))
            sizes.append(len(pairs))
        elif task.split == "test":
            tests.append((plan, shingles(task)))
    for size in (len(marks) // 8, len(marks) // 4, len(marks) // 2, len(marks)):
        began, seen = time.process_time(), Seen()
        repeats = sum(seen.admit(*mark) is not None for mark in marks[:size])
        print(f"{size:,} tasks: {repeats} repeats, {(time.process_time() - began) / size * 1e6:.0f} µs a task")
    holders, sizes, closest = {pair: np.array(tasks) for pair, tasks in holders.items()}, np.array(sizes), []
    for _, pairs in tests:
        lists = [holders[pair] for pair in pairs if pair in holders] or [np.array([], int)]
        shared = np.bincount(np.concatenate(lists), minlength=len(sizes))
        closest.append((shared / (sizes + len(pairs) - shared)).max())
    print(
        f"All {len(sizes):,} x {len(tests):,} pairs: {sum(plan in plans and plan != '[]' for plan, _ in tests)} shared "
        f"plans, {sum(overlap >= 0.8 for overlap in closest)} near-duplicates. A test task's closest overlap: median "
        f"{np.median(closest):.2f}, 99th percentile {np.quantile(closest, 0.99):.2f}, highest {max(closest):.3f}."
    )


def fill(data, count):
    """Each lap over the tasks shifts their hashes, which gives new tasks of the same sizes."""
    marks, seen, began = list(map(fingerprints, islice(turnsmith.load(data), 10_000))), Seen(), time.process_time()
    for number in range(count):
        lap, place = divmod(number, len(marks))
        exact = {name: hash((key, lap)) for name, key in marks[place].exact.items()}
        pairs = (np.frombuffer(marks[place].pairs, "<u4") + np.uint32(lap)).tobytes()
        seen.admit(f"base-0-{number}", Fingerprints(exact, pairs))
        if (number + 1) % (count // 10) == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{number + 1:,}: {(time.process_time() - began) / (number + 1) * 1e6:.0f} µs a task, {peak:.0f} MB")


if __name__ == "__main__":
    fill(sys.argv[1], int(sys.argv[2])) if sys.argv[2:] else audit(sys.argv[1])
