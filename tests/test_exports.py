"""Exports for trainers: each must hold what an episode shows, and teach nothing that the scorer fails."""

import json
import tracemalloc
from collections import Counter

import pytest

import turnsmith
from tests.players import CATALOG
from turnsmith import Config, TurnsmithError
from turnsmith.core.task import tool_name
from turnsmith.evaluator.episode import Episode, Rules, as_tool_call
from turnsmith.evaluator.scoring import score
from turnsmith.training.pairs import WEIGHTS


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    config = Config(count=40, seed=3, categories=("policy", "dual_control"))
    return turnsmith.generate(tmp_path_factory.mktemp("service") / "tasks", config).path


@pytest.fixture(scope="module")
def mixed(tasks, service, tmp_path_factory):
    """Every category, in a JSONL file."""
    chosen = [*tasks[:150], *(task for task in tasks[150:] if task.variant == "parallel"), *turnsmith.load(service)]
    path = tmp_path_factory.mktemp("mixed") / "tasks.jsonl"
    path.write_text("".join(task.to_json() + "\n" for task in chosen), encoding="utf-8")
    return path, {task.id: task for task in chosen}


@pytest.fixture
def export(tmp_path):
    def rows(data, format, **options):
        done = turnsmith.export(data, tmp_path / "rows.jsonl", format=format, **options)
        found = list(map(json.loads, (tmp_path / "rows.jsonl").read_bytes().splitlines()))
        assert done.rows == len(found) > 0
        return found

    return rows


def as_sent(messages):
    """Messages for a chat template, back in the API's form."""
    sent = json.loads(json.dumps(messages))
    for message in sent:
        message.pop("name", None)
        for call in message.get("tool_calls", ()):
            message["content"] = message["content"] or None
            text = json.dumps(call["function"]["arguments"], separators=(",", ":"), ensure_ascii=False)
            call["function"]["arguments"] = text
    return sent


def play(task, messages, tools, start=0):
    """An episode fed with some messages. It must show exactly those, and `tools` from `start` on."""
    episode = Episode(task, CATALOG, Rules())
    for place, message in enumerate(messages):
        if message["role"] == "assistant":
            assert episode.messages == messages[:place]
            assert place < start or episode.tools == tools
            episode.step(message)
    assert episode.messages[: len(messages)] == messages and messages[-1]["role"] == "assistant"
    return episode


def test_every_format_holds_what_an_episode_shows(export, mixed):
    path, tasks = mixed
    rows, finished = export(path, "trl-completion", split="all"), []
    for row, openai in zip(rows, export(path, "openai", split="all"), strict=True):
        task, messages = tasks[row["id"]], as_sent(row["prompt"] + row["completion"])
        episode = play(task, messages, row["tools"], len(row["prompt"]))
        if episode.done:
            assert score(task, episode.transcript, CATALOG).passed
            finished.append(task.id)
        weights = [m.pop("weight", 1) for m in openai["messages"] if m["role"] == "assistant"]
        assert weights == [int(n >= len(row["prompt"])) for n, m in enumerate(messages) if m["role"] == "assistant"]
        assert openai == {"messages": messages, "tools": row["tools"]}
    assert finished == list(tasks) and len(rows) > len(tasks)
    assert any(len(m.get("tool_calls", ())) > 1 for row in rows for m in row["completion"])


def test_a_row_that_cannot_mask_ends_where_its_tools_change(export, mixed, tmp_path):
    path, tasks = mixed
    shortened = 0
    for row in export(path, "trl", split="all"):
        task = tasks[row["id"]]
        episode = play(task, as_sent(row["messages"]), row["tools"])
        assert episode.done != any(turn.withheld for turn in task.turns)
        assert not set(map(tool_name, row["tools"])).intersection(task.turns[0].withheld or ())
        shortened += not episode.done
    assert turnsmith.export(path, tmp_path / "x", format="trl", split="all").shortened == shortened > 0


def test_sharegpt_alternates_and_says_the_same(export, mixed):
    for row, trl in zip(export(mixed[0], "sharegpt"), export(mixed[0], "trl"), strict=True):
        said, messages = row["conversations"], trl["messages"]
        assert [m["from"] in ("gpt", "function_call") for m in said] == [False, True] * (len(said) // 2)
        values = [json.loads(m["value"]) for m in said if m["from"] == "function_call"]
        calls = [call for value in values for call in (value if isinstance(value, list) else [value])]
        assert calls == [call["function"] for m in messages for call in m.get("tool_calls", ())]
        whole = "".join(m["value"] for m in said)
        assert all(m["content"] in whole for m in messages[1:]) and row["system"] == messages[0]["content"]
        assert json.loads(row["tools"]) == [tool["function"] for tool in trl["tools"]]


def test_the_scorer_passes_each_chosen_side_and_fails_each_rejected_one(export, mixed):
    path, tasks = mixed
    rows = export(path, "preference", split="all")
    for row in rows:
        task, number = tasks[row["id"]], sum(m["role"] == "user" for m in row["prompt"]) - 1
        assert row["chosen"][0] != row["rejected"][0] and row["prompt"][-1]["role"] != "assistant"
        for side in ("chosen", "rejected"):
            episode = play(task, as_sent(row["prompt"] + row[side]), row["tools"], len(row["prompt"]))
            verdicts = [turn.passed for turn in score(task, episode.transcript, CATALOG).turns[: number + 1]]
            assert verdicts == [True] * number + [side == "chosen"]
    assert len(rows) == sum(not task.has_faults for task in tasks.values())
    assert Counter(row["mistake"] for row in rows).keys() == {mistake.__name__ for mistake in WEIGHTS}


@pytest.mark.parametrize("format", ["trl", "preference"])
def test_only_train_is_exported_unless_asked(export, service, format, tmp_path):
    splits = {task.id: task.split for task in turnsmith.load(service)}
    turnsmith.export(service, tmp_path / "all.jsonl")
    for data in (service, tmp_path / "all.jsonl"):
        assert {splits[row["id"]] for row in export(data, format)} == {"train"}
    assert {splits[row["id"]] for row in export(tmp_path / "all.jsonl", "trl", split="test")} == {"test"}


def test_a_file_with_no_train_tasks_is_refused_and_the_old_output_stays(service, tmp_path):
    turnsmith.export(service, tmp_path / "test.jsonl", split="test")
    (tmp_path / "out").write_text("old")
    with pytest.raises(TurnsmithError, match="has no split 'train'"):
        turnsmith.export(tmp_path / "test.jsonl", tmp_path / "out", format="openai")
    assert (tmp_path / "out").read_text() == "old"


def test_a_run_gives_its_passing_episodes_as_they_were_played(export, mixed, tmp_path):
    path, tasks = mixed
    by_opening, seen = {(task.system, task.turns[0].user): task for task in tasks.values()}, {}
    failing = set(list(tasks)[::3])

    def careful(messages, tools):
        """Confirms before it writes, talks while it calls, and thinks aloud."""
        task = by_opening[messages[0]["content"], messages[1]["content"]]
        asked = [m["content"] for m in messages if m["role"] == "user"]
        if task.scenario or task.id in failing:
            return "Done!"
        turn = task.turns[len(asked) - asked.count("Yes, go ahead.") - 1]
        if messages[-1]["role"] == "user" and turn.calls:
            if turn.expects == "act" and turn.calls[-1].effect == "write" and asked[-1] == turn.user:
                return "Shall I go ahead with that?"
            return {"content": "One moment.", "tool_calls": [as_tool_call(c.name, c.arguments) for c in turn.calls]}
        seen[task.id] = [*messages, {"role": "assistant", "content": turn.reply}]
        return {"content": f"<think>Now to answer.</think>{turn.reply}", "reasoning": "private"}

    summary = turnsmith.evaluate(path, tmp_path / "run", agent=careful, trials=2, limit=60)
    rows = export(path, "trl-completion", run=tmp_path / "run", split="all")
    last = {row["id"]: as_sent(row["prompt"] + row["completion"]) for row in rows}
    assert summary.go_aheads and len(last) * 2 == summary.tasks.passed and not failing & last.keys()
    assert len(rows) == sum(1 + bool(tasks[task_id].turns[0].withheld) for task_id in last)  # equal trials count once
    assert any(len(m["content"] or "") > 2000 for messages in last.values() for m in messages)
    for task_id, messages in last.items():
        spoken = [
            {"role": m["role"], "content": m["content"].split("</think>")[-1]} if "reasoning" in m else m
            for m in seen[task_id]
        ]
        assert messages == spoken


@pytest.mark.parametrize("mode", ["default", "no-user"])
def test_a_service_run_is_exported_in_its_own_mode(export, service, mode, tmp_path):
    turnsmith.evaluate(service, tmp_path / "run", agent="oracle", split="train", mode=mode)
    rows, references = export(service, "trl", run=tmp_path / "run"), export(service, "trl")
    for row, reference in zip(rows, references, strict=True):
        called = {call["function"]["name"] for m in row["messages"] for call in m.get("tool_calls", ())}
        assert called <= set(map(tool_name, row["tools"]))
        assert ("cannot be reached" in row["messages"][0]["content"]) == (mode == "no-user")
        results = [[m["content"] for m in side["messages"] if m["role"] == "tool"] for side in (row, reference)]
        assert results[0] == results[1] or mode == "no-user"


def test_a_searching_agents_own_tools_are_exported_and_lost_messages_are_named(export, service, tmp_path):
    turnsmith.evaluate(service, tmp_path / "run", agent="oracle", split="train", limit=1)
    path, tools = tmp_path / "run" / "episodes.jsonl", [{"type": "function", "function": {"name": "search"}}]
    line = json.loads(path.read_bytes())
    path.write_text(json.dumps(line | {"search": {"tools": tools}}))
    assert export(service, "trl", run=path.parent)[0]["tools"] == tools
    for messages in (None, [{"role": "tool"}]):
        path.write_text(json.dumps(line | {"messages": messages}))
        with pytest.raises(TurnsmithError, match="lacks the messages"):
            export(service, "trl", run=path.parent)


def test_a_run_that_cannot_be_exported_says_why(dataset, service, tmp_path):
    run = tmp_path / "run"
    turnsmith.evaluate(service, run, agent="oracle")
    turnsmith.evaluate(service, tmp_path / "idle", agent="idle", split="train", limit=2)
    turnsmith.evaluate(service, tmp_path / "replayed", agent="oracle", replay_history=True)
    for data, out, options, message in [
        (service, "x", {}, "played no task of that split"),
        (service, "x", {"run": tmp_path / "idle"}, "no passing episode in the split 'train'.$"),
        (service, "x", {"run": tmp_path / "replayed"}, "--replay-history"),
        (service, "x", {"run": tmp_path}, "is not a run"),
        (service, "x", {"format": "preference"}, "needs a chat format"),
        (dataset, "x", {}, "another dataset"),
        (service, "run/episodes.jsonl", {}, "would destroy"),
        (service, "run/run.json", {}, "would destroy"),
    ]:
        with pytest.raises(TurnsmithError, match=message):
            turnsmith.export(data, tmp_path / out, **{"format": "trl", "run": run} | options)
    assert not (tmp_path / "x").exists()


def test_memory_does_not_grow_with_the_tasks(tasks, tmp_path):
    peaks = []
    for count in (20, 200):
        (tmp_path / "in.jsonl").write_text(f"{tasks[0].to_json()}\n" * count, encoding="utf-8")
        tracemalloc.start()
        turnsmith.export(tmp_path / "in.jsonl", tmp_path / "out.jsonl", format="trl", split="all")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_the_datasets_library_gets_exact_numbers(tmp_path):
    from turnsmith.training.loading import load_export

    messages = [{"role": "assistant", "tool_calls": [as_tool_call("f", {"a": 0.3, "b": 1e-12, "c": "7", "d": [2.0]})]}]
    row = {"id": "a", "messages": [{"role": "user", "content": "é"}, *messages], "tools": [{"x": 0.7}]}
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    (mapped,) = load_export(tmp_path / "rows.jsonl").map(lambda example: {"seen": json.dumps(example["messages"])})
    assert (mapped["seen"], json.loads(mapped["tools"])) == (json.dumps(row["messages"]), row["tools"])
    for text, message in (("", "no rows"), ('{"conversations": []}', "is not a trl")):
        (tmp_path / "rows.jsonl").write_text(text)
        with pytest.raises(TurnsmithError, match=message):
            load_export(tmp_path / "rows.jsonl")
