"""Input that once crashed a reader or hung it. `benchmarks/fuzz.py` looks for more."""

import json
from dataclasses import replace
from random import Random

import pytest

import turnsmith
from tests.catalogs.rig import ROWS, write_lines
from tests.test_saved_files import FROZEN, frozen
from turnsmith.api_codebase import Catalog
from turnsmith.catalogs.catalog import Api, ApiCatalog
from turnsmith.catalogs.recordings import Recordings
from turnsmith.catalogs.samples import sample_reply
from turnsmith.core import reading
from turnsmith.core.card import Card
from turnsmith.core.client import Client, Endpoint, ServerFault
from turnsmith.core.task import Task
from turnsmith.evaluator.episode import Episode, Rules
from turnsmith.evaluator.runs import read_results
from turnsmith.evaluator.simulated_user import SimulatedUser
from turnsmith.specs import read_spec

HUGE = [10**400, -(10**400), float("inf"), float("nan")]
DEEP = "[" * 999 + "]" * 999


def first(category):
    return next(task for task in map(json.loads, frozen("tasks.jsonl").splitlines()) if task["category"] == category)


def problems(tmp_path, task):
    write_lines(path := tmp_path / "tasks.jsonl", [task])
    return " ".join(problem.message for report in turnsmith.validate(path) for problem in report.problems)


@pytest.mark.parametrize(
    "damage",
    [
        lambda task: task["scenario"].update(faults=["no such fault"]),
        lambda task: task["scenario"].update(intent="no such intent"),
    ],
)
def test_a_scenario_that_its_domain_lacks_is_a_problem_and_cannot_be_scored(tmp_path, damage):
    damage(task := first("dual_control"))
    assert "no such" in problems(tmp_path, task)
    with pytest.raises(turnsmith.TurnsmithError, match=r"do not fit the telecom domain.*no such"):
        turnsmith.evaluate(tmp_path / "tasks.jsonl", tmp_path / "run", agent="oracle")


def test_a_state_whose_records_do_not_fit_together_is_a_problem(tmp_path):
    task = first("dual_control")
    task["initial_config"]["telecom"]["plans"], task["turns"] = [], [task["turns"][0] | {"calls": []}]
    assert "malformed" in problems(tmp_path, task)


@pytest.mark.parametrize("schema", [{"$ref": "#"}, {"$ref": "#/title", "title": "text"}])
def test_a_schema_that_refers_to_itself_or_to_text_is_a_problem(tmp_path, schema):
    task = first("single_turn")
    for tool in task["tools"]:
        tool["function"]["parameters"] = schema
    assert "malformed" in problems(tmp_path, task)


@pytest.mark.parametrize("number", HUGE, ids=range(4))
def test_a_number_that_no_float_holds_is_in_no_reply_and_bounds_nothing(number):
    assert not reading.mentions("It is -12.5 or 30.", number, rounded=True)
    assert 1 <= sample_reply({"type": "integer", "minimum": number, "maximum": number}, {}, Random(0)) <= 1000


def test_a_reply_that_runs_on_is_read_in_one_pass():
    """Each of these would take hours if it were read again from every position."""
    assert reading.asks_something("so " * 300_000 + "? Anything else?")
    assert not reading.asks_something("so " * 300_000 + "anything else?")
    assert reading.mentions("\n" * 300_000 + "5", 5) and not reading.mentions("12 " * 100_000, -12)


def canned(monkeypatch, reply):
    monkeypatch.setattr("openai.OpenAI.post", lambda *_, **__: json.dumps(reply).encode())
    return Client(Endpoint("m", "http://127.0.0.1/v1"))


@pytest.mark.parametrize("number", HUGE, ids=range(4))
def test_a_reply_that_counts_endless_tokens_is_the_servers_fault(monkeypatch, number):
    with pytest.raises(ServerFault, match="not a chat completion"):
        canned(monkeypatch, {"choices": [{"message": {}}], "usage": {"prompt_tokens": number}}).complete({})


@pytest.mark.parametrize("calls", [7, {"function": {"name": "check_status_bar"}}])
def test_a_simulated_users_calls_need_not_be_a_list(monkeypatch, calls):
    task, client = Task(**first("dual_control")), canned(monkeypatch, {"choices": [{"message": {"tool_calls": calls}}]})
    user = SimulatedUser(client, task, task.scenario, "none")
    transcript = Episode(task, Catalog(), Rules(), 0, user).transcript
    assert transcript.cut_off == "the user kept calling its tools"
    assert {call.name for call in transcript.turns[0].calls} == (set() if calls == 7 else {"check_status_bar"})


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"reference": []}, "a turn has no reference"),
        ({"output_tokens": 10**400}, "a count does not fit"),
        ({"matches": {"matched": -(10**400)}}, "a count does not fit"),
    ],
)
def test_an_episode_that_cannot_be_shown_is_refused(tmp_path, damage, cause):
    write_lines(tmp_path / "episodes.jsonl", [next(read_results(FROZEN / "run")).model_dump() | damage])
    with pytest.raises(turnsmith.TurnsmithError, match=f"line 1: {cause}"):
        list(read_results(tmp_path))


@pytest.mark.parametrize("value", ["!!bool maybe", "!!int ''", "!!float ''", "!!timestamp soon", DEEP], ids=range(5))
def test_yaml_that_its_parser_trips_on_is_refused(tmp_path, value):
    (path := tmp_path / "a.yaml").write_text(f"a: {value}")
    with pytest.raises(turnsmith.TurnsmithError, match="cannot be parsed"):
        read_spec(path)
    with pytest.raises(turnsmith.TurnsmithError, match="not the YAML of a dataset card"):
        Card(f"---\na: {value}\n---\n")


def test_a_recording_that_no_call_can_match_is_passed_over(tmp_path):
    api = Api("Sea", "tides", "high", "", {})
    odd = [r"{'a': ['\ud800']}", r"{'a': b'\xff'}", "-" * 50_000 + "1", f"{{'a': {10**400} + 1j}}"]
    (path := tmp_path / "Sea" / "tides_for_Sea" / "high.json").parent.mkdir(parents=True)
    path.write_text(json.dumps({key: {"response": 7} for key in (*odd, "{'a': 1}")}))
    assert [recording.arguments for recording in Recordings(tmp_path).examples(api)] == [{"a": 1}]
    assert Recordings(tmp_path).find(replace(api, name="x" * 300), {}) is None


def test_many_apis_of_one_name_are_told_apart_in_one_pass():
    apis = [Api("Sea", "tides", "high", str(n % 20_000), {}) for n in range(30_000)]
    catalog = ApiCatalog.of(apis)
    assert len(set(catalog.functions)) == 20_000 and catalog.skipped == {"duplicate API": 10_000}


def test_a_deep_template_gives_a_schema_that_can_be_written(tmp_path):
    template = json.loads('{"a":' * 190 + '"int"' + "}" * 190)
    write_lines(path := tmp_path / "apis.jsonl", [ROWS[0] | {"template_response": template}])
    catalog = turnsmith.load_catalog(path)
    assert json.dumps(catalog.apis[0].result).count("object") == 50 and catalog.digest
