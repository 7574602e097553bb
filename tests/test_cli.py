import json
import os
import re
import shutil
import socket
import subprocess
import sys

import networkx as nx
import pytest

import turnsmith
from tests.server import reciting


def separately(*words, home, **variables):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT")}
    command = [sys.executable, "-m", "turnsmith", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, env=env | {"PREFECT_HOME": str(home)} | variables)


def closed_url():
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{taken.getsockname()[1]}"


def test_the_flows_generate_and_evaluate(tmp_path, server):
    done = separately(
        "generate",
        "--out",
        tmp_path / "set",
        "--count",
        30,
        "--seed",
        3,
        "--workers",
        2,
        home=tmp_path / "p",
        PYTHONPROFILEIMPORTTIME="1",
    )
    assert len(re.findall(r" prefect\.server\.api\.server$", done.stderr, re.M)) == 1, "a second server was started"
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    assert (
        "Wrote 30 validated tasks" in done.stdout and "Next: turnsmith show" in done.stdout and "30/30" in done.stderr
    )
    direct = turnsmith.generate(tmp_path / "api", turnsmith.Config(count=30, seed=3))
    assert turnsmith.load(tmp_path / "set").manifest.paths == direct.manifest.paths
    server.respond = reciting(list(turnsmith.load(tmp_path / "set")))
    done = separately(
        "evaluate",
        tmp_path / "set",
        "--out",
        tmp_path / "run",
        "--model",
        "m",
        "--base-url",
        server.url,
        home=tmp_path / "p",
    )
    assert done.returncode == 0 and "3 of 3, 100.0%" in done.stdout, done.stderr


def test_an_unreachable_prefect_server_is_named(tmp_path):
    done = separately(
        "generate", "--out", tmp_path / "set", "--count", 1, home=tmp_path / "p", PREFECT_API_URL=closed_url()
    )
    assert done.returncode == 2 and "PREFECT_API_URL" in done.stderr and "Traceback" not in done.stderr


def test_quick_commands_never_import_prefect(dataset, tmp_path):
    for words, unwanted in (
        (["--help"], "pydantic"),
        (["evaluate", dataset, "--out", tmp_path / "r", "--agent", "idle"], "prefect"),
    ):
        done = separately(*words, home=tmp_path, PYTHONPROFILEIMPORTTIME="1")
        assert done.returncode == 0 and "typer" in done.stderr and unwanted not in done.stderr


def test_show_export_and_validate(cli, dataset, tasks, tmp_path):
    status, printed = cli("show", dataset, tasks[5].id)
    assert (
        status == 0 and all(turn.user in printed for turn in tasks[5].turns) and next(tasks[5].calls()).name in printed
    )
    assert cli("export", dataset, "--format", "jsonl", "--out", "all.jsonl")[0] == 0
    lines = (tmp_path / "all.jsonl").read_text("utf-8").splitlines()[:20]
    assert {"id", "split", "category", "domains", "persona", "system", "tools", "initial_config"} < set(
        json.loads(lines[0])
    )
    broken = json.loads(lines[0])
    broken["turns"][0]["user"] = "Hello \x1b[2J[bold]"
    (tmp_path / "some.jsonl").write_text("\n".join([json.dumps(broken), *lines[1:]]), "utf-8")
    assert "Hello \ufffd[2J[bold]" in cli("show", "some.jsonl")[1]
    status, printed = cli("validate", "some.jsonl", "--report", "report.jsonl")
    reports = [json.loads(line) for line in (tmp_path / "report.jsonl").read_text("utf-8").splitlines()]
    assert status == 1 and "19 of 20" in printed and [report["ok"] for report in reports] == [False] + [True] * 19
    assert set(reports[0]["problems"][0]) == {"check", "turn", "message"}


def test_graph(cli, tmp_path):
    assert cli("graph", "--domains", "trading,math")[0] == 0
    assert nx.read_graphml(tmp_path / "outputs" / "graph.graphml").has_edge("find_symbol", "get_quote")
    assert ">place_order</text>" in (tmp_path / "outputs" / "graph.svg").read_text("utf-8")


def test_an_agent_from_a_module(cli, dataset, tmp_path):
    (tmp_path / "my_bot.py").write_text("def reply(messages, tools):\n    return 'Done!'\n")
    assert cli("evaluate", dataset, "--out", "run", "--agent", "my_bot:reply", "--limit", 3)[0] == 0
    episodes = [json.loads(line) for line in (tmp_path / "run" / "episodes.jsonl").read_text("utf-8").splitlines()]
    assert [(e["trial"], e["passed"], e["turns"][0]["reply"]) for e in episodes] == [(0, False, "Done!")] * 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("generate --domains banking", "Unknown domain 'banking'"),
        ("generate --domains absent.py", "no domain file"),
        ("generate --categories hard", "Unknown category"),
        ("generate --domains math --categories long_context", "needs a domain with"),
        ("generate --count 0", "count: Input should be greater than or equal to 1"),
        ("generate --workers 0", "at least 1"),
        ("generate --personas absent.jsonl", "Cannot read absent.jsonl"),
        ("generate --writer llm", "--model"),
        ("generate --writer llm --model m", "OPENAI_API_KEY"),
        ("validate nowhere", "no dataset at nowhere"),
        ("validate .", "no turnsmith.json"),
        ("validate cut", "is damaged"),
        ("validate flipped", "is damaged"),
        ("show gone", "is missing"),
        ("show newer", "has format 99"),
        ("show set no-such-id", "no task with the id"),
        ("show empty.jsonl", "holds no tasks"),
        ("export set --out x --format csv", "Unknown format"),
        ("export set --out set/turnsmith.json", "would destroy the input"),
        ("evaluate set --out run", "exactly one of"),
        ("evaluate set --out run --agent genius", "Unknown agent"),
        ("evaluate set --out run --agent idle --split dev", "no split 'dev'"),
        ("evaluate set --out set --agent idle", "is not a run"),
        ("evaluate set --out run --model m", "OPENAI_API_KEY"),
        ("evaluate set --out run --model m --base-url CLOSED", "Cannot reach the endpoint"),
        ("evaluate set --out run --model m --base-url CLOSED --extra [1]", "--extra must be"),
        ("play set --reply hello", "--session"),
        ("report set cut", "is not a run"),
        ("import bfcl . --out b", "not the bfcl_eval package"),
    ],
)
def test_bad_input_gets_one_message(cli, dataset, tmp_path, words, cause):
    for name in {"set", "cut", "flipped", "gone", "newer"}.intersection(words.split()):
        shutil.copytree(dataset, tmp_path / name)
        shard = next((tmp_path / name / "data").glob("train*"))
        whole = shard.read_bytes()
        shard.write_bytes({"cut": whole[:-99], "flipped": whole[:40000] + b"oops" + whole[40004:]}.get(name, whole))
        if name == "gone":
            shard.unlink()
        if name == "newer":
            (tmp_path / name / "turnsmith.json").write_text('{"format": 99, "splits": "unheard of"}')
    (tmp_path / "empty.jsonl").write_text("\n")
    status, printed = cli(*words.replace("CLOSED", closed_url()).split())
    assert status == 2 and cause in printed and len(printed.splitlines()) == 1, printed


def as_typed(call):
    return f"{call.name} {json.dumps(call.arguments)}"


def test_play_one_command_at_a_time_shows_only_what_a_model_would_see(cli, dataset, tasks, tmp_path):
    task = next(task for task in tasks if task.category == "missing_functions" and len(task.turns) > 2)
    _, printed = cli("play", dataset, "--task", task.id, "--session", "game.json")
    (withheld,) = task.turns[0].withheld
    assert task.turns[0].user in printed and task.turns[1].user not in printed and f"  {withheld}:" not in printed
    assert cli("play", dataset, "--session", "game.json", "--call", "oops {not json")[0] == 2
    for turn in task.turns:
        calls = [word for call in turn.calls for word in ("--call", as_typed(call))]
        printed += cli("play", dataset, "--session", "game.json", *calls, "--reply", turn.reply)[1]
    assert f"  {withheld}:" in printed and "PASSED" in printed
    assert "is over" in cli("play", dataset, "--session", "game.json", "--reply", "More")[1]
    assert turnsmith.score(task, json.loads((tmp_path / "game.json").read_text("utf-8"))).passed


def test_a_resumed_game_lists_a_tool_only_from_where_it_was_offered(cli, dataset, tasks):
    task = next(task for task in tasks if task.turns[0].withheld and task.turns[1:] and not task.turns[1].withheld)
    first, second = task.turns[:2]
    cli("play", dataset, "--task", task.id, "--session", "game.json", "--reply", first.reply)
    before, after = cli("play", dataset, "--session", "game.json")[1].split("Tools now on offer too:")
    listed = f"  {first.withheld[0]}:"
    assert first.reply in before and listed not in before and after.index(listed) < after.index(second.user)


def test_play_at_the_prompt(cli, dataset, tasks):
    task = next(task for task in tasks if task.category == "base" and len(task.turns) > 1)
    lines = [line for t in task.turns for line in (*(f"/{as_typed(c)}" for c in t.calls), t.reply.replace("\n", " "))]
    assert "PASSED" in cli("play", dataset, "--task", task.id, typed="\n".join(lines))[1]
    assert "FAILED: 0 of" in cli("play", dataset, "--task", task.id, typed="Done!\n/quit\n")[1]


def test_review_validates_edits_and_resumes(cli, dataset, tasks, tmp_path):
    first, second, third, fourth = [task for task in tasks if task.category == "base"][:4]
    (tmp_path / "four.jsonl").write_text("\n".join(task.to_json() for task in (first, second, third, fourth)), "utf-8")
    spoilt = ["e", *["Do the thing.", ""] * len(third.turns)]
    mended = ["e", *(line for turn in third.turns for line in (f"{turn.user} Cheers.", ""))]
    _, printed = cli(
        "review", "four.jsonl", "--out", "kept", typed="\n".join(["a", "r", "dull", *spoilt, *mended, "q"])
    )
    assert "Not kept: grounded" in printed and "Wrote 2 tasks" in printed
    _, printed = cli("review", "four.jsonl", "--out", "kept", typed="a\n")
    kept = {task.id: task for task in turnsmith.load(tmp_path / "kept")}
    assert first.id not in printed and list(kept) == [first.id, third.id, fourth.id]
    assert kept[third.id].writer == "edited" and kept[third.id].turns[0].user.endswith("Cheers.")
    assert cli("validate", "kept")[0] == 0 and "dull" in (tmp_path / "kept" / "rejects.jsonl").read_text()
