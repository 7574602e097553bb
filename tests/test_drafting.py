"""The draft loop, on scripted drafts. This shows the plumbing, and nothing about what a model can write."""

import json

import pytest

import turnsmith
from tests.test_spec_import import garden
from turnsmith.authoring.sandbox import trial

TESTS = """import board
from turnsmith.kit import example

def test_listing():
    assert board.list_jobs(example(board.domain))
"""


@pytest.fixture
def good(tmp_path):
    return turnsmith.new_domain("board", tmp_path / "starter.py")[0].read_text("utf-8")


def script(server, *replies):
    left = iter(replies)
    server.respond = lambda _: {"content": next(left)}
    return turnsmith.Endpoint("scripted", server.url)


def blocks(*sources):
    return "Here you are.\n" + "".join(f"```python\n{source}```\n" for source in sources)


def test_broken_drafts_are_repaired_from_what_the_check_says(server, tmp_path, good):
    writes = good.replace("    return state.jobs\n", "    state.jobs.reverse()\n    return state.jobs\n")
    replies = "A job board.", "No code today.", blocks(good + "def (\n", TESTS), blocks(writes), blocks(good)
    made = turnsmith.draft_domain("a job board", tmp_path / "board.py", script(server, *replies), run_model_code=True)
    assert (made.rounds, made.faults) == (4, "")
    assert [path.read_text("utf-8") for path in (made.requirements, made.path, made.tests)] == [
        "A job board.\n",
        good,
        TESTS,
    ]
    told = [messages[0]["content"].rpartition("in full.")[2] for messages in server.requests[2:]]
    assert "no Python block" in told[0] and "board.py, line" in told[1] and "SyntaxError" in told[1]
    assert "list_jobs is declared as a read, but changes" in told[2]


def test_it_needs_consent_and_stops_after_its_rounds_keeping_the_last_try(cli, server, tmp_path, good):
    script(server, "A job board.", *[blocks(good, TESTS.replace("assert ", "assert not "))] * 9)
    command = "domain", "draft", "a board", "--model", "scripted", "--base-url", server.url, "--rounds", 2
    status, printed = cli(*command)
    assert status == 2 and "--run-model-code" in printed and not server.requests
    status, printed = cli(*command, "--run-model-code")
    assert status == 1 and "test_listing fails: test_board.py, line 5" in printed and len(server.requests) == 3
    assert (tmp_path / "board.py").read_text("utf-8") == good


def test_it_fills_in_what_the_importer_left_out(server, tmp_path):
    (tmp_path / "spec.json").write_text(json.dumps(garden()))
    source = turnsmith.import_domain(tmp_path / "spec.json", tmp_path / "garden.py").path.read_text("utf-8")
    filled = source.partition("# Left out:")[0].replace(
        "\n\n\nclass Plant(", "\n    watered: bool = False\n\n\nclass Plant("
    )
    filled += '''@domain.tool("write")
def waterPlot(db: Db, plotId: PlotKey) -> Plot:
    """Water a plot."""
    return update(one(db.plots, id=plotId), watered=True)
'''
    tests = "import filled\n\ndef test_tools():\n    assert filled.domain.tools\n"
    endpoint = script(server, "Watering marks a plot.", blocks(source, tests), blocks(filled, tests))
    made = turnsmith.draft_domain(
        "", tmp_path / "filled.py", endpoint, run_model_code=True, fill=tmp_path / "garden.py"
    )
    assert (made.rounds, made.faults) == (2, "") and "None of the operations" in server.requests[-1][0]["content"]
    assert (tmp_path / "garden.py").read_text("utf-8") == source


def test_a_draft_has_no_keys_no_other_files_no_connections_and_no_processes(server, tmp_path, good, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-this-test-only")
    (private := tmp_path / "private.txt").write_text("private words")
    tries = {
        "key": "os.environ['OPENAI_API_KEY']",
        "read": f"raise ValueError(open({str(private)!r}).read())",
        "write": f"open({str(private)!r}, 'w')",
        "remove": f"os.remove({str(private)!r})",
        "connect": f"socket.create_connection(('127.0.0.1', {server.server_port}))",
        "start": "os.system('true')",
        "memory": "bytearray(3 * 2**30)",
    }
    report = trial(
        "board.py", good, "import os, socket\n" + "".join(f"def test_{n}():\n    {c}\n" for n, c in tries.items())
    )
    errors = [line.split(":")[2].strip() for line in report.splitlines()]
    assert errors == ["KeyError", *["PermissionError"] * 5, "MemoryError"], report
    assert private.read_text() == "private words"


def test_a_drafts_tests_import_it_and_not_a_namesake(good):
    assert trial("hypothesis.py", good, "import hypothesis\n\ndef test_it():\n    assert hypothesis.domain\n") == ""


def test_a_draft_that_never_ends_or_just_exits_does_not_pass(good):
    assert "did not finish within 2 seconds" in trial("board.py", "while True: pass", TESTS, seconds=2)
    assert trial("board.py", "import os\nos._exit(0)", TESTS) == "The check ended with status 0."
