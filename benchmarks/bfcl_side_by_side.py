"""Scores BFCL's 800 multi-turn tasks with its checker and with ours, in one process: verdicts, speed and memory.

Needs: pip install --no-deps bfcl-eval mpmath
"""

import gc
import json
import time
from collections import Counter
from importlib.resources import files
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bfcl_eval.eval_checker.multi_turn_eval import multi_turn_checker, multi_turn_utils

import turnsmith
from turnsmith.api_codebase import Catalog
from turnsmith.evaluator.scoring import score
from turnsmith.evaluator.transcript import Attempt, Transcript

PACKAGE = Path(str(files("bfcl_eval")))
DOMAINS = Catalog()
NAMES = count()


def read(folder: Path) -> dict:
    lines = (line for path in folder.glob("*multi_turn*.json") for line in path.read_text("utf-8").splitlines())
    return {row["id"]: row for row in map(json.loads, lines)}


ENTRIES, ANSWERS = read(PACKAGE / "data"), read(PACKAGE / "data" / "possible_answer")


def as_code(transcript: Transcript) -> list:
    """Each turn as one step of calls in Python's syntax, which is the least work for BFCL's checker."""
    turns = [
        [f"{call.name}({', '.join(f'{k}={v!r}' for k, v in call.arguments.items())})" for call in turn.calls]
        for turn in transcript.turns
    ]
    return [[calls] if calls else [] for calls in turns]


def theirs(task_id: str, code: list) -> dict:
    """A new model name each time, or the checker would reuse the instances of an earlier try."""
    truth = ANSWERS[task_id]["ground_truth"]
    return multi_turn_checker.multi_turn_checker(code, truth, ENTRIES[task_id], "", f"m{next(NAMES)}")


def forget() -> None:
    for name in [name for name in vars(multi_turn_utils) if name.endswith("_instance")]:
        delattr(multi_turn_utils, name)
    gc.collect()


def mutated(task: turnsmith.Task, how: str, rng: Random) -> tuple[Transcript, str] | None:
    """The reference with one change, and the effect of the call that was changed."""
    transcript = Transcript.model_validate(task.model_dump())
    places = [
        (n, p) for n, turn in enumerate(task.turns) for p, c in enumerate(turn.calls) if c.arguments or how == "drop"
    ]
    asks = [n for n, turn in enumerate(task.turns[:-1]) if turn.expects == "ask" and task.turns[n + 1].calls]
    if how == "idle":
        for turn in transcript.turns:
            turn.calls = []
    elif how == "act early":
        if not asks:
            return None
        early, late = transcript.turns[asks[0] : asks[0] + 2]
        reads = [tool["function"] for tool in task.offered(asks[0] + 1)]
        dummy = next(f["name"] for f in reads if f["name"].startswith(("pwd", "get_", "list_", "check_")))
        early.calls, late.calls = late.calls, [Attempt(name=dummy)]
    elif how != "reference":
        if not places:
            return None
        number, place = rng.choice(places)
        calls = transcript.turns[number].calls
        if how == "drop":
            del calls[place]
        elif how == "repeat":
            calls.insert(place, calls[place])
        else:
            name, value = rng.choice(list(calls[place].arguments.items()))
            other = (not value) if isinstance(value, bool) else value[1:] if isinstance(value, list) else None
            if other is None:
                other = f"{value}x" if isinstance(value, str) else {} if isinstance(value, dict) else value + 1
            calls[place].arguments = calls[place].arguments | {name: other}
        return transcript, task.turns[number].calls[place].effect
    return transcript, ""


def verdicts(tasks: list) -> None:
    for how in ("reference", "idle", "drop", "change", "repeat", "act early"):
        rng, played, differences = Random(how), Counter(), Counter()
        for task in tasks:
            if not (mutation := mutated(task, how, rng)):
                continue
            ours, other = score(task, mutation[0], DOMAINS), theirs(task.id, as_code(mutation[0]))
            played.update(played=1, ours=ours.passed, theirs=other["valid"])
            if ours.passed and not other["valid"]:
                differences[f"only ours passes a {mutation[1]}: {other['error_type']}"] += 1
            elif other["valid"] and not ours.passed:
                turn = next(turn for turn in ours.turns if not turn.passed)
                differences[f"only theirs passes a {mutation[1] or 'turn'}: {turn.failure}"] += 1
        print(f"{how}: {played['played']} played; ours passes {played['ours']}, theirs {played['theirs']}")
        for kind, number in differences.most_common():
            print(f"    {number:4} {kind}")
        forget()


def speed(tasks: list) -> None:
    for how in ("reference", "change"):
        rng = Random(how)
        answers = [(task, m[0], as_code(m[0])) for task in tasks if (m := mutated(task, how, rng))]
        best = {"ours": 1e9, "theirs": 1e9}
        for side in [*best] * 5:
            began = time.process_time()
            for task, transcript, code in answers:
                score(task, transcript, DOMAINS) if side == "ours" else theirs(task.id, code)
            best[side] = min(best[side], time.process_time() - began)
            forget()
        rates = ", ".join(f"{side} {len(answers) / seconds:,.0f}" for side, seconds in best.items())
        print(f"{how} answers, episodes per CPU-second: {rates}; ratio {best['theirs'] / best['ours']:.1f}")


def memory(tasks: list) -> None:
    def resident() -> float:
        return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6

    answers = [(task, m[0], as_code(m[0])) for task in tasks if (m := mutated(task, "reference", Random(0)))]
    for side in ("ours", "theirs"):
        before = resident()
        for task, transcript, code in answers * 10:
            score(task, transcript, DOMAINS) if side == "ours" else theirs(task.id, code)
        print(f"growth over {10 * len(answers):,} episodes, {side}: {resident() - before:.0f} MB")
    forget()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        turnsmith.import_bfcl(PACKAGE, Path(folder, "bfcl"))
        imported = list(turnsmith.load(Path(folder, "bfcl")))
    gc.freeze()  # or both sides would be timed on collecting the 800 tasks
    memory(imported)
    speed(imported)
    verdicts(imported)
