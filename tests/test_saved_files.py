"""Each file that users supply reads the same however it was saved, and wherever it lies."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

import turnsmith
from tests.catalogs.rig import ROWS
from tests.test_spec_import import garden
from turnsmith.catalogs.catalog import Api, ApiCatalog
from turnsmith.catalogs.queries import read_queries
from turnsmith.catalogs.recordings import Recordings
from turnsmith.catalogs.toolbench import from_rows
from turnsmith.evaluator.runs import read_results, read_setup
from turnsmith.generators.personas import read_personas
from turnsmith.pipeline.playing import read_session
from turnsmith.pipeline.reviewing import Review
from turnsmith.specs import read_spec

FROZEN = Path(__file__).with_name("format_1")
TASKS = turnsmith.load(FROZEN / "tasks.jsonl")
QUERIES = [{"query_id": n, "query": "Is it high tide in Tromsø?", "relevant": [["Tides", "High tide"]]} for n in (1, 2)]
RECORDED = [{"tool_name": "Tides", "api_name": "High tide", "arguments": {"n": n}, "response": "é"} for n in (1, 2)]
MCP = {"tools": [{"name": "list_notes", "description": "Café notes", "inputSchema": {"properties": {}}}]}


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def document(content):
    return json.dumps(content, ensure_ascii=False, indent=1) + "\n"


def frozen(name):
    return (FROZEN / name).read_text("utf-8")


def scores(path):
    turnsmith.evaluate(TASKS, path.parent / "run", predictions=path)
    return [(result.id, result.passed, result.turns) for result in read_results(path.parent / "run")]


def dataset(path):
    shutil.copytree(FROZEN / "dataset" / "data", path.parent / "data")
    return (loaded := turnsmith.load(path.parent)).manifest, list(loaded)


def apis(path):
    return turnsmith.load_catalog(str(path)).apis


FILES = {
    "tasks.jsonl": (frozen("tasks.jsonl"), lambda path: list(turnsmith.load(str(path)))),
    "predictions.jsonl": (frozen("predictions.jsonl"), scores),
    "personas.jsonl": (lines([{"persona": "A café owner"}, {"persona": "A pilot", "age": 50}]), read_personas),
    "config.toml": ('out = "é set"\ncount = 9\ndomains = [\n"math",\n]\n[push]\ntag = "v1"\n', turnsmith.Recipe.read),
    "openapi.json": (document(garden()), read_spec),
    "openapi.yaml": (yaml.safe_dump(garden()), read_spec),
    "mcp.json": (document(MCP), read_spec),
    "catalog.jsonl": (lines(ROWS), apis),
    "catalog.json": (document(ROWS), apis),
    "queries.jsonl": (lines(QUERIES), read_queries),
    "queries.json": (document(QUERIES), read_queries),
    "recordings.jsonl": (lines(RECORDED), lambda path: Recordings(path).examples(list(from_rows(ROWS, {}))[2])),
    "turnsmith.json": (frozen("dataset/turnsmith.json"), dataset),
    "run.json": (frozen("run/run.json"), lambda path: read_setup(path.parent)),
    "episodes.jsonl": (frozen("run/episodes.jsonl"), lambda path: list(read_results(path.parent))),
    "session.json": (document({"id": "a", "moves": [{"content": "é"}]}), read_session),
    "kept.review.jsonl": (
        lines({"dataset": TASKS.digest(), "id": name, "verdict": "reject"} for name in "ab"),
        lambda path: Review(TASKS, path.with_name("kept"), {}).decisions,
    ),
}
SAVINGS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n  \n"),
    "no last newline": str.rstrip,
    "all": lambda text: "\ufeff\r\n" + text.replace("\n", "\r\n\r\n"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name):
    text, read = FILES[name]

    def saved(folder, text):
        (path := tmp_path / folder / name).parent.mkdir()
        path.write_bytes(text.encode())
        return read(path)

    assert (clean := saved("clean", text))
    for way, save in SAVINGS.items():
        assert saved(f"Mes données (été) [1], Zoe\u0308 {way}", save(text)) == clean, way


@pytest.mark.parametrize("name", FILES)
def test_a_file_in_another_encoding_is_refused_with_the_cure(tmp_path, name):
    text, read = FILES[name]
    (path := tmp_path / name).write_bytes(text.encode("utf-16"))
    with pytest.raises(turnsmith.TurnsmithError, match="Save it as UTF-8"):
        read(path)


def test_an_api_is_found_however_its_accents_are_encoded(tmp_path):
    api = Api("Sea", "Marées", "High tide", "", {})
    (path := tmp_path / "a.jsonl").write_text(lines([RECORDED[0] | {"tool_name": "Mare\u0301es"}]), "utf-8")
    assert Recordings(path).find(api, {"n": 1}).response == "é"
    assert ApiCatalog([api]).find(("Mare\u0301es", "High tide")) == 0


def test_a_specs_types_and_places_may_be_in_any_case(tmp_path):
    text = document(garden())
    (clean := tmp_path / "a.json").write_text(text)
    (other := tmp_path / "b.json").write_text(text.replace('"query"', '"Query "').replace('"integer"', '"INTEGER"'))
    assert read_spec(other) == read_spec(clean)
