"""Each limit in docs/limits.md lets through what is at it, and refuses what is past it."""

import json
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import turnsmith
from tests.catalogs.rig import ROWS, write_lines
from tests.test_round_trip import holding
from tests.test_saved_files import FILES, FROZEN
from tests.test_spec_import import TEXT, operation, ref
from turnsmith.core import grammar, limits
from turnsmith.core.client import json_in
from turnsmith.core.dataset_writer import writing
from turnsmith.core.manifest import Manifest
from turnsmith.core.rows import to_row
from turnsmith.core.task import Task
from turnsmith.specs import read_spec

LINES = [name for name in FILES if name.endswith(".jsonl")]


def refused(cause):
    return pytest.raises(turnsmith.TurnsmithError, match=cause)


def nested(depth):
    return "[" * depth + "]" * depth


def spec_at(path, paths, **schemas):
    path.write_text(json.dumps({"openapi": "3.0.0", "paths": paths, "components": {"schemas": schemas}}))
    return path


def fields(count, schema=TEXT):
    return {"properties": {f"field{n}": schema for n in range(count)}}


def stored(folder, *tasks):
    with writing(folder, Manifest()) as writer:
        for task in tasks:
            writer.add(to_row(Task.model_validate(task)))
    return turnsmith.load(folder)


def test_the_page_states_each_limit():
    page = (Path(__file__).parents[1] / "docs" / "limits.md").read_text("utf-8")
    for name in filter(str.isupper, vars(limits)):
        limit = getattr(limits, name)
        assert any(f" {way} " in page for way in (f"{limit:,}", f"{limit / 2**20:g} Mi", f"{limit / 2**30:g} Gi")), name


@pytest.mark.parametrize("name", FILES)
def test_a_vast_file_is_refused_without_being_read(tmp_path, name):
    with (path := tmp_path / name).open("wb") as file:
        file.truncate(limits.LONGEST_DOCUMENT + 1)
    with refused("longer than the limit of"):
        FILES[name][1](path)


def test_a_file_at_its_limit_is_read(tmp_path):
    (path := tmp_path / "a.toml").write_text("count = 7 #".ljust(limits.LONGEST_CONFIG))
    assert turnsmith.Recipe.read(path).count == 7


@pytest.mark.parametrize("name", sorted(set(LINES) - {"tasks.jsonl", "episodes.jsonl"}))
def test_too_many_lines_to_hold_are_refused_before_any_is_parsed(tmp_path, name):
    (path := tmp_path / name).write_bytes(b"?" + b"\n" * (limits.MOST_LINES + 1))
    with refused("more lines than the limit of 10,000,000"):
        FILES[name][1](path)
    path.write_bytes(b"?" + b"\n" * limits.MOST_LINES)
    with refused("line 1: not one JSON object"):
        FILES[name][1](path)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("depth", [210, 100_000])
def test_deep_nesting_is_refused(tmp_path, name, depth):
    text = f"extra.a = {nested(depth)}" if name.endswith(".toml") else f'{{"a": {nested(depth)}}}'
    (path := tmp_path / name).write_text(text)
    with refused("nested more than 200 deep|recursion limit|maximum nesting depth"):
        FILES[name][1](path)


@pytest.mark.parametrize("part", ["a", ' "b.\\"c" ', "'d'"])
def test_a_dotted_key_counts_as_nesting(tmp_path, part):
    (path := tmp_path / "a.toml").write_text("extra" + f".{part}" * 190 + f' = "{"One. Two words. " * 500}"')
    assert turnsmith.Recipe.read(path).extra
    path.write_text("extra" + f".{part}" * 100_000 + " = 1")
    with refused("nested more than 200 deep"):
        turnsmith.Recipe.read(path)


def test_arguments_too_deep_to_store_fail_their_turn_and_not_the_run(tmp_path):
    assert json_in(nested(100)) and json_in(json.dumps([[]] * 500))
    call = {"name": "read_file", "arguments": f'{{"path": {nested(198)}}}'}
    summary = turnsmith.evaluate(FROZEN / "dataset", tmp_path, agent=lambda *_: {"tool_calls": [call]}, max_steps=1)
    assert (summary.episodes, summary.pass_rate) == (2, 0)


@pytest.mark.parametrize("what", ["turns", "calls"])
def test_a_task_has_only_so_many_turns_and_calls(tmp_path, what):
    for extra in 0, 1:
        task = holding(1)
        task["turns"] *= limits.MOST_TURNS + extra if what == "turns" else 1
        task["turns"][0]["calls"] *= limits.MOST_CALLS + extra if what == "calls" else 1
        write_lines(path := tmp_path / f"{extra}.jsonl", [task])
        for data in turnsmith.load(path), stored(tmp_path / str(extra), task):
            if extra:
                with refused(f"task a has more {what} than the limit"):
                    list(data)
            else:
                assert list(data) == [Task.model_validate(task)]


def test_a_small_parquet_file_cannot_unpack_to_any_size(tmp_path, monkeypatch):
    data = stored(tmp_path / "data", holding(1, system="x" * (limits.LONGEST_LINE + 1)))
    assert (data.path / data.manifest.paths[0]).stat().st_size < 10**5
    with refused("a row above the limit"):
        list(data)
    monkeypatch.setattr("turnsmith.core.dataset.LARGEST_ROW_GROUP", limits.LONGEST_LINE)
    with refused("a row group above the limit"):
        list(data)


def test_rows_that_are_only_large_together_are_read(tmp_path, monkeypatch):
    monkeypatch.setattr("turnsmith.core.dataset.LONGEST_LINE", 100_000)
    assert len(list(turnsmith.load(FROZEN / "dataset"))) == 16


@pytest.mark.parametrize("column", ["turns", "extra", "tools", "id"])
@pytest.mark.parametrize("held", [None, 7, "[1]", nested(100_000)], ids=range(4))
def test_a_row_that_is_no_task_is_refused(tmp_path, column, held):
    data = turnsmith.load(shutil.copytree(FROZEN / "dataset", tmp_path / "data"))
    rows = pq.read_table(shard := data.path / data.manifest.paths[-1]).to_pylist()
    held = [held] if column == "id" else held
    pq.write_table(pa.Table.from_pylist([row | {column: held} for row in rows]), shard)
    with refused("The dataset is damaged"):
        list(data)


@pytest.mark.parametrize("form", ["[*a{0}, *a{0}]", "{{<<: [*a{0}, *a{0}]}}"])
def test_yaml_aliases_work_but_cannot_multiply(tmp_path, form):
    def doubled(times):
        lines = ["a0: &a0 {type: object}", *(f"a{n + 1}: &a{n + 1} {form.format(n)}" for n in range(times))]
        (path := tmp_path / "a.yaml").write_text("\n".join([*lines, "tools: [{name: f, inputSchema: *a0}]"]))
        return read_spec(path)

    assert doubled(10).operations[0].name == "f"
    with refused("with its aliases written out"):
        doubled(60)


def test_a_schema_that_references_would_blow_up_has_fewer_levels(tmp_path):
    def levels(width):
        path = spec_at(tmp_path / "a.json", {"/a": {"get": operation("", ref("A"))}}, A=fields(width, ref("A")))
        schema, depth = turnsmith.load_catalog(path).apis[0].result, 0
        assert len(json.dumps(schema)) < 1.2 * limits.LARGEST_SCHEMA
        while "properties" in schema:
            schema, depth = schema["properties"]["field0"], depth + 1
        return depth

    assert [levels(width) for width in (10, 40, 200, 2000)] == [4, 3, 2, 1]


def test_references_cannot_nest_arrays_without_end(tmp_path):
    chain = {f"A{n}": {"type": "array", "items": ref(f"A{n + 1}")} for n in range(2000)}
    # Met from the far end, each link is already known, and so no one chain is long.
    result = {"properties": {name: ref(name) for name in reversed(chain)}}
    catalog = turnsmith.load_catalog(spec_at(tmp_path / "a.json", {"/a": {"get": operation("", result)}}, **chain))
    assert json.dumps(catalog.apis[0].result["properties"]["A0"]).count("array") == 8 and catalog.digest


def test_references_cannot_multiply_fields(tmp_path):
    def read(times):
        result = {"allOf": [ref("A")] * times}
        return read_spec(spec_at(tmp_path / "a.json", {"/a": {"get": operation("", result)}}, A=fields(5000)))

    assert len(read(100).operations[0].result["properties"]) == 5000
    with refused("more fields than the limit"):
        read(2001)


def test_what_operations_share_counts_for_each(tmp_path):
    paths = {f"/a{n}z": {"get": operation("", ref("A"))} for n in range(4200)}
    spec = spec_at(tmp_path / "a.json", paths, A=TEXT | {"description": "x" * 2**20})
    (tool := tmp_path / "b.json").write_text(json.dumps({"tool_description": "x" * 2**20, "api_list": [{}] * 4200}))
    for path in spec, tool:
        with refused("Written out, the operations"):
            turnsmith.load_catalog(path)
    with refused("Written out, the operations"):
        turnsmith.import_domain(spec, tmp_path / "a.py")
    assert len(turnsmith.import_domain(spec, tmp_path / "a.py", only="/a7z").left_out) == 1


def test_an_operation_with_too_many_parameters_is_left_out(tmp_path):
    paths = {f"/a{n}": {"post": operation("", body=fields(limits.MOST_PARAMETERS + n))} for n in (0, 1)}
    catalog = turnsmith.load_catalog(spec_at(tmp_path / "a.json", paths))
    assert [api.name for api in catalog.apis] == ["post_a0"]
    assert catalog.skipped == {"an operation where it has more parameters than the limit of 2,000": 1}


def test_a_query_has_only_so_many_characters(tmp_path):
    write_lines(path := tmp_path / "q.jsonl", [{"query_id": n, "query": "x" * (100_000 + n)} for n in (0, 1)])
    write_lines(catalog := tmp_path / "c.jsonl", ROWS)
    with refused("line 2: query: .* at most 100000"):
        turnsmith.retrieve(catalog, path)


def test_a_template_has_only_so_many_levels_and_optional_slots():
    assert grammar.matches("[" * 50 + "a" + "]" * 50, "a")
    with refused("nested more than 50 deep"):
        grammar.templates(nested(51))
    assert len(grammar.templates("".join(f"[{{a{n}}}|]" for n in range(8)))) == 256
    with refused("combinations of optional slots"):
        grammar.templates("".join(f"[{{a{n}}}|]" for n in range(60)))
