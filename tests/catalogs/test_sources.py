"""Reading catalogs and queries as they are really published."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import turnsmith
from tests.catalogs.rig import ROWS, row, write_lines
from turnsmith import TurnsmithError
from turnsmith.catalogs.catalog import ApiCatalog
from turnsmith.catalogs.lexical import Lexical
from turnsmith.catalogs.queries import read_queries
from turnsmith.catalogs.toolbench import from_rows


def test_dirty_rows_load_and_what_is_skipped_is_counted(tmp_path):
    odd = [
        {"name": "day", "type": "DATE (YYYY-MM-DD)", "description": None, "default": ""},
        {"name": "day", "type": "NUMBER"},
        {"name": "max count", "type": "NUMBER", "default": 0},
        {"type": "STRING"},
    ]
    rows = [
        *ROWS[:1] * 2,
        ROWS[0] | {"api_description": "Another of the same name."},
        {"tool_name": "Odd", "api_name": "Odd", "api_description": None, "required_parameters": odd},
        {"tool_name": " ", "api_name": "x"},
        {"tool_name": "x"},
    ]
    catalog = turnsmith.load_catalog(write_lines(tmp_path / "dirty.jsonl", rows))
    reasons = ("duplicate API", "duplicate parameter", "parameter with no name", "no tool name", "no API name")
    assert catalog.skipped == dict.fromkeys(reasons, 1)
    assert [api.key for api in catalog.apis] == [(" Sky Watch", "getForecast")] * 2 + [("Odd", "Odd")]
    assert catalog.apis[2].parameters["properties"] == {
        "day": {"type": "string", "description": "DATE (YYYY-MM-DD)."},
        "max_count": {"type": "number", "examples": [0]},
    }
    assert turnsmith.retrieve(catalog, ["forecast"]).rankings == [[(" Sky Watch", "getForecast"), ("Odd", "Odd")]]


JUNK = st.recursive(
    st.none() | st.integers() | st.text(max_size=80),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "type", "default"]), inner),
    max_leaves=5,
)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.dictionaries(st.sampled_from([*ROWS[0], "template_response"]), JUNK), max_size=4))
def test_any_row_gives_a_function_that_endpoints_accept(changes):
    catalog = ApiCatalog.of(from_rows([ROWS[1], *(ROWS[0] | change for change in changes)], ApiCatalog().skipped))
    assert len(set(catalog.functions)) == len(catalog.apis) == len(Lexical(catalog).scores("pollen"))
    for function in (catalog.schema(at)["function"] for at in range(len(catalog.apis))):
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,64}", function["name"])
        Draft202012Validator.check_schema(function["parameters"])


def test_every_kind_of_source_makes_one_catalog(tmp_path, apis):
    folder = tmp_path / "tools" / "Music"
    folder.mkdir(parents=True)
    files = {
        "songs": {"tool_name": "Songs", "tool_description": "Charts.", "api_list": [{"name": "Top", "method": "GET"}]},
        "empty": {"tool_name": "Empty", "api_list": []},
        "radio": {"tools": [{"name": "tune", "inputSchema": {"type": "object"}}]},
        "gigs": {"openapi": "3.0.0", "info": {"title": "Gigs"}, "paths": {"/gigs": {"get": {}}}},
        "queries": [{"query": "x", "query_id": 1, "api_list": [row("Food", "Wine", "Pair", "")]}],
    }
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    (folder / "broken.json").write_text("{")
    catalog = turnsmith.load_catalog(f"{tmp_path / 'tools'},{apis},tickets")
    assert [(api.category, *api.key, api.writes) for api in catalog.apis[:4]] == [
        ("Music", "Gigs", "get_gigs", False),
        ("Food", "Wine", "Pair", False),
        ("Music", "radio", "tune", True),
        ("Music", "Songs", "Top", False),
    ]
    assert catalog.skipped == {"unreadable file": 1, "tool with no APIs": 1}
    assert "create_ticket" in catalog.functions and len(catalog.tree["Weather"]) == 2


def test_files_as_people_save_them(tmp_path, apis):
    lines = [json.dumps({key.upper(): value for key, value in entry.items()}) for entry in ROWS]
    (tmp_path / "APIS.JSONL").write_bytes(("\ufeff" + "\r\n\r\n".join(lines)).encode())
    assert turnsmith.load_catalog(tmp_path / "APIS.JSONL").digest == turnsmith.load_catalog(apis).digest
    listed = [{"query_id": 7, "query": "Tides?", "api_list": ROWS[1:3], "relevant APIs": [["Tides", "High tide"]]}]
    (tmp_path / "G1.json").write_text(json.dumps(listed), "utf-8-sig")
    (query,) = read_queries(tmp_path / "G1.json")
    assert query.relevant == query.given[1:] == [("Tides", "High tide")]


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no APIs"), ('{"tool_name": "x"}', "no API name: 1"), ('{"tool_name"', "line 1")]
)
def test_a_catalog_with_nothing_in_it_is_refused(tmp_path, text, cause):
    (tmp_path / "apis.jsonl").write_text(text)
    with pytest.raises(TurnsmithError, match=cause):
        turnsmith.load_catalog(tmp_path / "apis.jsonl")
