"""A dataset and a run as format 1 stored them. Every later release must open them whole and score them alike.

Never make these files again: a change that breaks this test needs a migration.
"""

import json
import shutil
from pathlib import Path

import turnsmith
from turnsmith.evaluator.runs import read_results

FROZEN = Path(__file__).with_name("format_1")


def verdicts(run):
    return {r.id: (r.passed, [(turn.passed, turn.failure) for turn in r.turns]) for r in read_results(run)}


def holds(now, then):
    """Whether everything that was stored is still there. A later release may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


def test_the_dataset_opens_whole():
    stored = [json.loads(line) for line in (FROZEN / "tasks.jsonl").read_text("utf-8").splitlines()]
    for data in "dataset", "tasks.jsonl":
        assert holds([task.model_dump(mode="json") for task in turnsmith.load(FROZEN / data)], stored)
    assert len({task["category"] for task in stored}) == 8


def test_its_predictions_score_as_they_did(tmp_path):
    turnsmith.evaluate(FROZEN / "dataset", tmp_path, predictions=FROZEN / "predictions.jsonl", split="all")
    assert verdicts(tmp_path) == verdicts(FROZEN / "run")
    assert {passed for passed, _ in verdicts(tmp_path).values()} == {True, False}


def test_the_run_is_reported_exported_and_resumed_with_nothing_played_again(tmp_path):
    run = shutil.copytree(FROZEN / "run", tmp_path / "run")
    turnsmith.report(run, out=tmp_path / "report.html")
    assert turnsmith.export(FROZEN / "dataset", tmp_path / "rows.jsonl", format="openai", run=run, split="all").rows
    summary = turnsmith.evaluate(FROZEN / "dataset", run, predictions=FROZEN / "predictions.jsonl", split="all")
    assert holds(summary.model_dump(mode="json"), json.loads((FROZEN / "run" / "summary.json").read_text("utf-8")))
