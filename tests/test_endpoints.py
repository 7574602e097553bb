"""A model behind an endpoint, with the faults and quirks of real servers."""

import json
import signal
import subprocess
import sys
import threading
import time
from random import Random

import pytest

import turnsmith
from tests.server import CUT, reciting
from turnsmith import Endpoint, TurnsmithError
from turnsmith.core.client import json_in
from turnsmith.evaluator.runs import read_results


@pytest.fixture
def run(dataset, server, tmp_path):
    def evaluate(respond, name="run", data=dataset, model="m", limit=10, options=None, **settings):
        server.respond = respond
        endpoint = Endpoint(model, server.url, **options or {})
        return turnsmith.evaluate(data, tmp_path / name, endpoint=endpoint, limit=limit, **settings)

    return evaluate


def test_a_model_that_recites_the_reference_passes(run, tasks, server):
    summary = run(reciting(tasks), trials=2)
    assert (summary.episodes, summary.pass_rate, summary.pass_hat_k) == (20, 1, {1: 1, 2: 1})
    assert summary.input_tokens == 10 * summary.requests == 10 * len(server.requests)


def test_failing_requests_do_not_change_the_scores(run, tasks):
    clean, rng = reciting(tasks, silent=[task.id for task in tasks[::3]]), Random(1)
    faults = [(429, {"Retry-After": "0.01"}, "{}"), (500, {"Retry-After": "0.01"}, "oops"), CUT]
    flaky = run(lambda body: rng.choice(faults) if rng.random() < 0.2 else clean(body), "flaky", concurrency=10)
    timing = {"seconds_per_request", "seconds_per_episode"}
    assert flaky.model_dump(exclude=timing) == run(clean).model_dump(exclude=timing)
    assert 0 < flaky.pass_rate < 1


def test_retry_after_is_honoured(run):
    times = []
    run(
        lambda _: times.append(time.monotonic()) or ((429, {"Retry-After": "1"}, "{}") if len(times) == 1 else {}),
        limit=1,
    )
    assert times[1] - times[0] >= 1


def test_timeouts_are_counted_as_errors_and_retried_on_resume(run, tasks, server):
    good, slow = reciting(tasks), [task.system for task in tasks if task.split == "test"][:3]
    options = {"timeout": 2, "retries": 0}
    summary = run(lambda body: time.sleep(3) if body["messages"][0]["content"] in slow else good(body), options=options)
    assert (summary.episodes, summary.errors, summary.pass_rate) == (10, 3, 0.7)
    server.requests.clear()
    assert (run(good).errors, run(good).pass_rate) == (0, 1)
    assert {messages[0]["content"] for messages in server.requests} == set(slow)


def test_concurrency_is_bounded(run):
    barrier, flying, most = threading.Barrier(3), set(), []

    def respond(body):
        flying.add(id(body))
        most.append(len(flying))
        if len(most) <= 3:
            barrier.wait(10)
        flying.discard(id(body))
        return {"content": "Done."}

    assert run(respond, concurrency=3).errors == 0 and max(most) == 3


def test_server_quirks(run, tasks):
    good = reciting(tasks)

    def quirky(body):
        messages = body["messages"]
        ids = [call["id"] for message in messages for call in message.get("tool_calls", ())]
        assert body["temperature"] == 0 and all(ids) and len(set(ids)) == len(ids)
        assert ids == [message["tool_call_id"] for message in messages if message["role"] == "tool"]
        for message in (message for message in messages if message.get("tool_calls")):
            assert message["reasoning_content"] == "hm" and message["tool_calls"][0]["extra_content"] == {"sig": "s"}
            assert isinstance(message["tool_calls"][0]["function"]["arguments"], str)
        answer = good(body)
        for call in answer.get("tool_calls", ()):
            call |= {"id": "", "extra_content": {"sig": "s"}}
            call["function"]["arguments"] = json.loads(call["function"]["arguments"]) or ""
        parts = answer["content"] and [{"type": "text", "text": f"<think>no</think>{answer['content']}"}]
        return {"tool_calls": [], **answer, "content": parts, "reasoning_content": "hm"}

    assert run(quirky, options={"extra": {"temperature": 0}, "retries": 0}).pass_rate == 1


@pytest.mark.parametrize(
    ("function", "failure"),
    [({"name": "x", "arguments": '{"a": '}, "wrong_argument"), ({"name": "teleport"}, "wrong_tool"), (7, "wrong_tool")],
)
def test_a_broken_call_fails_the_episode_and_not_the_run(run, function, failure):
    summary = run(
        lambda body: {"tool_calls": [{"function": function}]} if len(body["messages"]) == 2 else {"content": None}
    )
    assert (summary.episodes, summary.errors, summary.pass_rate) == (10, 0, 0) and summary.failures[failure] == 10


def test_an_endless_loop_stops_at_the_step_limit(run):
    summary = run(
        lambda body: {"tool_calls": [{"function": {"name": body["tools"][0]["function"]["name"]}}]}, max_steps=4
    )
    assert summary.requests == 40 and list(summary.failures) == ["step_limit"]


def test_a_reply_that_is_no_completion_is_an_error(run):
    assert run(lambda _: (200, {}, '{"error": "busy"}')).errors == 10


def test_prompted_mode(run, tasks):
    by_question = {(task.system, turn.user): turn for task in tasks for turn in task.turns}

    def respond(body):
        assert "tools" not in body and all(
            set(m) == {"role", "content"} and m["role"] != "tool" for m in body["messages"]
        )
        asked = [
            m["content"] for m in body["messages"] if m["role"] == "user" and "<tool_response>" not in m["content"]
        ]
        turn = by_question[body["messages"][0]["content"].partition("\n\n")[0], asked[-1]]
        if not turn.calls or "<tool_response>" in body["messages"][-1]["content"]:
            return {"content": turn.reply}
        calls = (call.model_dump_json(include={"name", "arguments"}) for call in turn.calls)
        return {"content": "".join(f"<tool_call>\n```json\n{call}\n```\n</tool_call>" for call in calls)}

    assert run(respond, prompted=True, options={"retries": 0}).pass_rate == 1


def test_names_that_the_api_refuses_are_mapped_both_ways(run, tasks, tmp_path):
    task = tasks[0].model_copy(deep=True)
    odd = "shop.v2." + "long" * 20
    task.tools.append({"type": "function", "function": {"name": odd, "parameters": {}}})
    (tmp_path / "odd.jsonl").write_text(task.to_json(), "utf-8")

    def respond(body):
        sent = body["tools"][-1]["function"]["name"]
        assert (
            len(sent) <= 64
            and "." not in sent
            and odd not in json.dumps([m.get("tool_calls") for m in body["messages"]])
        )
        return {"tool_calls": [{"function": {"name": sent}}]} if len(body["messages"]) == 2 else {}

    assert run(respond, data=tmp_path / "odd.jsonl", options={"retries": 0}).errors == 0
    assert next(read_results(tmp_path / "run")).turns[0].calls[0].name == odd
    task.tools *= 130
    (tmp_path / "many.jsonl").write_text(task.to_json(), "utf-8")
    with pytest.raises(TurnsmithError, match="the API takes 128"):
        run(respond, "many", data=tmp_path / "many.jsonl")


def test_a_run_refuses_another_model_dataset_or_mode(run, tasks):
    run(reciting(tasks), limit=1)
    for change, cause in (
        ({"model": "n"}, "another model"),
        ({"split": "train"}, "another dataset"),
        ({"prompted": True}, "prompted"),
    ):
        with pytest.raises(TurnsmithError, match=cause):
            run(reciting(tasks), **change)


def test_the_key_reaches_no_message_and_no_file(run, tmp_path, monkeypatch):
    key = "sk-very-secret-0123456789"
    monkeypatch.setenv("OPENAI_API_KEY", key)
    with pytest.raises(TurnsmithError, match="rejected the key") as refusal:
        run(lambda _: (401, {}, json.dumps({"error": key})))
    run(lambda body: (400, {}, json.dumps({"error": key})) if len(body["messages"]) % 3 else {"content": key})
    run(lambda _: {"content": key}, "echo")
    assert key not in str(refusal.value) + "".join(path.read_text("utf-8") for path in tmp_path.glob("*/*"))


def test_after_a_kill_no_finished_episode_is_lost_or_paid_for_again(run, dataset, tasks, server, tmp_path):
    good, log = reciting(tasks), tmp_path / "run" / "episodes.jsonl"
    server.respond = lambda body: time.sleep(0.02) or good(body)
    script = (
        "import sys, turnsmith as t; t.evaluate(*sys.argv[1:3], endpoint=t.Endpoint('m', sys.argv[3]), concurrency=2)"
    )
    with subprocess.Popen([sys.executable, "-c", script, dataset, tmp_path / "run", server.url]) as child:
        while child.poll() is None and not (log.exists() and log.read_bytes().count(b"\n") >= 5):
            time.sleep(0.01)
        child.send_signal(signal.SIGKILL)
    finished = {json.loads(line)["id"] for line in log.read_bytes().split(b"\n")[:-1]}
    with log.open("a") as file:
        file.write('{"id": "half a li')
    time.sleep(0.1)
    server.requests.clear()
    summary = run(good, limit=None)
    assert (summary.episodes, summary.pass_rate) == (42, 1) and 5 <= len(finished) < 42
    assert not {task.system for task in tasks if task.id in finished} & {m[0]["content"] for m in server.requests}


def test_predictions(dataset, tmp_path):
    turnsmith.export(dataset, tmp_path / "test.jsonl", split="test")
    lines = (tmp_path / "test.jsonl").read_text("utf-8").splitlines()
    messy = "\ufeff" + "\r\n\r\n".join([*lines[2:], '{"id": "stranger", "turns": []}'])
    (tmp_path / "mine.jsonl").write_bytes(messy.encode())
    summary = turnsmith.evaluate(dataset, tmp_path / "run", predictions=tmp_path / "mine.jsonl")
    assert (summary.episodes, summary.tasks.passed, summary.missing_predictions, summary.unused_predictions) == (
        42,
        40,
        2,
        1,
    )
    (tmp_path / "twice.jsonl").write_text("\n".join([*lines, lines[0]]), "utf-8")
    with pytest.raises(TurnsmithError, match="2 predictions for"):
        turnsmith.evaluate(dataset, tmp_path / "other", predictions=tmp_path / "twice.jsonl")


def test_ones_own_agent_sees_the_reference_history_when_it_is_replayed(dataset, tasks, tmp_path):
    good = reciting(tasks)

    def late_starter(messages, tools):
        return good({"messages": messages}) if len(messages) > 2 else "No."

    summary = turnsmith.evaluate(dataset, tmp_path / "run", agent=late_starter, replay_history=True)
    later = [turn.passed for result in read_results(tmp_path / "run") for turn in result.turns[1:]]
    assert summary.pass_rate == 0 and len(later) > 50 and all(later)


def test_json_from_a_model_may_be_fenced_but_not_empty():
    assert json_in('Sure:\n```json\n{"a": 1}\n```') == {"a": 1}
    for text in ("", "[" * 100_000, '{"a": NaN}'):
        with pytest.raises(ValueError):
            json_in(text)
