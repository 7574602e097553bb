"""Importing BFCL. Most of this needs the user's own copy: pip install --no-deps bfcl-eval mpmath"""

from importlib.resources import files

import pytest

import turnsmith
from turnsmith.api_codebase import Catalog
from turnsmith.core.environment import Environment
from turnsmith.importers.bfcl import parse_call


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    pytest.importorskip("bfcl_eval")
    out = tmp_path_factory.mktemp("bfcl") / "set"
    turnsmith.import_bfcl(str(files("bfcl_eval")), out)
    return out


def test_calls_are_parsed_and_never_run(tmp_path):
    env = Environment.of([Catalog()["trading"]], {})
    assert parse_call("screen_stocks(-1.5, highest=[2])", env) == ("screen_stocks", {"lowest": -1.5, "highest": [2]})
    for text in (
        f"get_quote(open({str(tmp_path / 'x')!r}, 'w'))",
        "os.system('true')",
        "get_quote(1, 2)",
        "get_quote(",
    ):
        with pytest.raises(turnsmith.TurnsmithError, match="Cannot read the call"):
            parse_call(text, env)
    assert not (tmp_path / "x").exists()


def test_known_flaws_are_flagged_and_the_reference_passes_the_rest(imported):
    tasks = list(turnsmith.load(imported))
    flagged = {report.id for report in turnsmith.validate(tasks) if not report.ok}
    assert len(tasks) == 800 and len(flagged) < 80
    assert {"multi_turn_base_188", "multi_turn_base_4", "multi_turn_miss_func_49"} <= flagged
    for task in tasks:
        assert not turnsmith.score(task, {"id": task.id, "turns": []}).passed
        # A failed try comes first: nothing of it may be left for the next.
        turnsmith.score(task, {"id": task.id, "turns": [{"calls": [c.model_dump() for c in task.calls()] * 2}]})
        assert task.id in flagged or turnsmith.score(task, task.model_dump()).passed


def test_a_model_cannot_reach_private_methods_or_hang_the_calculator(imported):
    task = next(task for task in turnsmith.load(imported) if "MathAPI" in task.domains)
    env = Environment.start(task, Catalog())
    assert env.call("_load_scenario", {"scenario": {}})[1] and env.call("power", {"base": 9, "exponent": 10**12})[1]
