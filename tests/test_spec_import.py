import ast
import json
import socket
from random import Random

import pytest
import yaml

import turnsmith
from tests.domains.rig import Rig
from turnsmith.api_codebase import Catalog
from turnsmith.kit import example
from turnsmith.specs import read_spec

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
NASTY = 'Say """ \\ \' \\N{x} \n\r\u2028\x00"""); raise SystemExit("ran") # Args: {x} [a|b'


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def operation(name, result=None, body=None, summary="", **query):
    made = {"responses": {"200": {"content": {"application/json": {"schema": result}}} if result else {}}}
    made |= {"requestBody": {"content": {"application/json": {"schema": body}}}} if body else {}
    made["parameters"] = [{"name": own, "in": "query", "schema": schema} for own, schema in query.items()]
    return made | ({"operationId": name} if name else {}) | {"summary": summary}


def garden():
    plots = {"type": "object", "properties": {"data": {"type": "array", "items": ref("Plot")}, "next": TEXT}}
    in_path = [{"name": "plotId", "in": "path", "required": True, "schema": NUMBER}]
    return {
        "openapi": "3.1.0",
        "info": {"title": "Garden"},
        "paths": {
            "/plots": {
                "get": operation("plots.list", plots, soil=TEXT, sort=TEXT, limit=NUMBER),
                "post": operation("addPlot", ref("Plot"), ref("Plot"), "Creates a plot"),
            },
            "/plots/{plotId}": {
                "parameters": in_path,
                "get": operation("get-plot", ref("Plot"), summary="Parzelle abrufen"),
                "patch": operation("editPlot", body={"properties": {"name": TEXT, "from": TEXT}}),
                "delete": operation(""),
            },
            "/plots/{plotId}/water": {"parameters": in_path, "post": operation("waterPlot")},
            "/plots/{plotId}/plants": {
                "parameters": in_path,
                "get": operation("listPlants", {"type": "array", "items": ref("Plant")}),
                "post": operation("addPlant", ref("Plant"), {"properties": {"plant": ref("Plant")}}),
            },
            "/plots/{plotId}/plants/{id}": {"parameters": in_path, "delete": operation("removePlant")},
        },
        "components": {
            "schemas": {
                "Named": {"type": "object", "required": ["name"], "properties": {"name": TEXT}},
                "Plot": {
                    "allOf": [ref("Named"), ref("Plot")],
                    "properties": {
                        "id": NUMBER | {"readOnly": True},
                        "soil": {"type": ["string", "null"], "enum": ["clay", "sand", "no", None], "default": "clay"},
                        "beside": ref("Plot"),
                        "state": TEXT,
                    },
                },
                "Plant": {"allOf": [ref("Named")], "properties": {"planted-on": TEXT | {"format": "date"}}},
            }
        },
    }


@pytest.fixture
def imported(tmp_path, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It made a connection."))
    names = iter(range(10**6))

    def run(spec, suffix=".json", **options):
        (folder := tmp_path / str(next(names))).mkdir()
        (path := folder / f"spec{suffix}").write_bytes(spec if isinstance(spec, bytes) else json.dumps(spec).encode())
        return turnsmith.import_domain(path, folder / "api.py", **options)

    return run


def tasks_of(made, count):
    config = turnsmith.Config(count=count, domains=(str(made.path),), context_tokens=4000)
    return list(turnsmith.load(turnsmith.generate(made.path.parent / "data", config).path))


def test_imported_tools_keep_the_specs_names_and_really_keep_state(imported):
    made = imported(garden())
    assert list(made.left_out) == ["waterPlot"] and "def waterPlot(" in made.path.read_text("utf-8")
    domain = Catalog([str(made.path)])["api"]
    assert set(domain.tools) == {
        *("plots_list", "addPlot", "get-plot", "editPlot", "delete_plots_by_plotId"),
        *("listPlants", "addPlant", "removePlant"),
    }
    schema = domain.tools["addPlot"].schema["function"]["parameters"]
    assert schema["required"] == ["name"] and list(schema["properties"]) == ["name", "soil", "beside", "state"]
    rig = Rig(domain, example(domain))
    plot = rig.ok("addPlot", name="Top field", state="Ohio")["id"]
    assert rig.ok("editPlot", plotId=plot, **{"from": "Ann"}) == rig.ok("get-plot", plotId=plot)
    assert rig.ok("get-plot", plotId=plot).items() >= {"name": "Top field", "soil": "clay", "from_": "Ann"}.items()
    assert plot in [row["id"] for row in rig.ok("plots_list", soil="clay")]
    assert plot not in [row["id"] for row in rig.ok("plots_list", soil="sand")]
    assert len(rig.ok("plots_list", limit=2)) == 2
    rig.refused("plots_list", "not supported", sort="name")
    rig.refused("addPlot", "Invalid arguments", name="x", soil="mud")
    plant = rig.ok("addPlant", plotId=plot, name="Leek", **{"planted-on": "2027-03-01"})
    assert rig.ok("listPlants", plotId=plot) == [plant]
    rig.refused("removePlant", "There is no plant", plotId=rig.state.plots[0].id, id=plant["id"])
    rig.refused("addPlant", "There is no plot", plotId=1, name="Leek")
    rig.ok("removePlant", plotId=plot, id=plant["id"])
    rig.ok("delete_plots_by_plotId", plotId=plot)
    rig.refused("get-plot", "There is no plot", plotId=plot)
    assert turnsmith.dependency_graph([str(made.path)]).has_edge("addPlot", "addPlant")


def test_it_gives_valid_tasks_with_no_edit_and_passes_the_check(imported):
    made = imported(garden())
    tasks = tasks_of(made, 100)
    assert {call.name for task in tasks for call in task.calls()} == set(made.tools)
    assert len({task.category for task in tasks}) == 5
    assert all(report.ok for report in turnsmith.validate(tasks, domains=[str(made.path)]))
    assert all(checked.ok for checked in turnsmith.check_domains([str(made.path)]))
    # A plant is looked for in the plot that the request names.
    lookups = [c for task in tasks for c in task.calls() if c.name == "removePlant" and c.sources["id"].call]
    assert any("plot" not in call.sources["id"].words for call in lookups)


def test_a_spec_reads_the_same_however_it_is_saved(imported):
    clean = imported(garden()).path.read_text("utf-8")
    as_yaml = yaml.safe_dump(garden(), sort_keys=False).replace("'no'", "no").replace("'200'", "200")
    for text, suffix in (json.dumps(garden(), indent=1), ".JSON"), (as_yaml, ".yml"), (json.dumps(garden()), ".txt"):
        saved = b"\xef\xbb\xbf" + f"\n{text}\n\n".replace("\n", "\r\n").encode()
        assert imported(saved, suffix).path.read_text("utf-8") == clean


def test_swagger_2_works(imported):
    note = {"properties": {"id": NUMBER, "title": TEXT}}
    reply = {"responses": {"200": {"schema": {"$ref": "#/definitions/Note"}}}}
    paths = {
        "/notes": {"post": reply | {"parameters": [{"name": "title", "in": "formData", "required": True} | TEXT]}},
        "/notes/{id}": {
            "get": reply | {"parameters": [{"name": "id", "in": "path"} | NUMBER]},
            "put": reply | {"parameters": [{"name": "note", "in": "body", "schema": note}]},
        },
    }
    made = imported({"swagger": "2.0", "paths": paths, "definitions": {"Note": note}})
    assert made.tools == ["post_notes", "get_notes_by_id", "put_notes_by_id"] and len(tasks_of(made, 30)) == 30


def test_an_mcp_list_gives_tools_for_its_records_and_leaves_out_the_rest(imported):
    def tool(name, *required, **properties):
        return {"name": name, "inputSchema": {"properties": properties, "required": list(required)}}

    tools = [
        tool("pad_create_note", "title", title=TEXT, body={"anyOf": [TEXT, {"type": "null"}]}),
        tool("pad_list_notes"),
        tool("get-note-details", "note_id", note_id=TEXT),
        tool("deleteNote", "noteId", noteId=TEXT),
        tool("get_weather", "city", city=TEXT),
    ]
    for document in {"tools": tools}, {"jsonrpc": "2.0", "result": {"tools": tools}}, tools:
        made = imported(document)
        assert list(made.left_out) == ["get_weather"] and len(made.tools) == 4
    assert {call.name for task in tasks_of(made, 30) for call in task.calls()} == set(made.tools)
    with pytest.raises(turnsmith.TurnsmithError, match="no tools"):
        tasks_of(imported(tools[-1:]), 1)


def test_a_remote_reference_is_reported_and_what_needs_it_is_left_out(imported):
    spec = garden()
    spec["paths"]["/plots"]["post"] = operation("addPlot", body={"$ref": "http://127.0.0.1:9/plot.json"})
    made = imported(spec)
    assert made.unresolved == ["http://127.0.0.1:9/plot.json"] and "addPlot" in made.left_out


def test_clashing_long_and_foreign_names_become_distinct_ones_that_an_api_takes(imported):
    spec = garden()
    names = ["x" * 200, "x" * 201, "same", "same", "获取", "获取", "import", "one", "a b"]
    for body, name in zip(
        (b for item in spec["paths"].values() for b in item.values() if "responses" in b), names, strict=True
    ):
        body["operationId"] = name
    spec["paths"] = {path.replace("plants", "植物"): item for path, item in spec["paths"].items()}
    made = imported(spec)
    assert len(set(made.tools)) == 8 and all(len(name) <= 64 and name.isascii() for name in made.tools)
    assert {call.name for task in tasks_of(made, 40) for call in task.calls()} == set(made.tools)


def places(node):
    for key, value in list(node.items() if isinstance(node, dict) else enumerate(node)):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_a_spec_holds_it_is_refused_or_its_text_stays_text(imported, seed):
    rng = Random(seed)
    odd = [NASTY, "", "class", "db", "__init__", "model_x", "1", "Plot", "ﬁ", None, 7, 1e400, True, [], {}, [[NASTY]]]
    odd += [ref("Nothing"), {"$ref": "#"}, {"enum": [NASTY], "default": NASTY}, TEXT | {"pattern": "(?=" + NASTY}]
    odd += [
        TEXT | {"description": NASTY, "example": NASTY[:50], "default": NASTY},
        NUMBER | {"minimum": 5, "maximum": 1},
    ]
    for _ in range(25):
        spec = json.loads(json.dumps(garden()))
        for node, key in rng.sample(list(places(spec)), 5):
            if isinstance(node, dict) and key in node and rng.random() < 0.5:
                node[rng.choice([f"/{NASTY}", *odd[:9]])] = node.pop(key)
            else:
                node[key] = rng.choice(odd)
        try:
            made = imported(spec)
        except turnsmith.TurnsmithError as error:
            assert "OpenAPI" in str(error)
            continue
        tree = ast.parse(made.path.read_text("utf-8"))
        called = {node.func.id for node in ast.walk(tree) if isinstance(node, ast.Call) and hasattr(node.func, "id")}
        assert called <= {"Domain", "Entity", "Field", "insert", "one", "remove", "unsupported", "update", "where"}
        domain = Catalog([str(made.path)])["api"]
        assert {tool.schema["function"]["name"] for tool in domain.tools.values()} == set(made.tools)
        domain.load(domain.dump(example(domain)))


@pytest.mark.parametrize(
    ("text", "suffix", "cause"),
    [
        (b"{", ".json", "cannot be parsed"),
        (b"a: [", ".yaml", "cannot be parsed: .* line 2"),
        (b"[" * 300 + b"]" * 300, ".yaml", "nested more than 200 deep"),
        (b"[" * 100_000, ".json", "nested more than 200 deep"),
        (b"x: !!python/object/apply:os.getcwd []", ".yaml", "cannot be parsed"),
        (b"\xff\xfe{\x00}\x00", ".json", "not UTF-8"),
        (b'{"asyncapi": "3.0"}', ".json", "none of the keys"),
        (b'{"swagger": "1.2"}', ".json", "neither OpenAPI 3 nor Swagger 2.0"),
        (b'{"openapi": "3.0.0", "paths": {"/a": {"$ref": "a.yaml"}}}', ".json", "a.yaml is not fetched"),
        (b'{"tools": [{"name": "x"}]}', ".json", "tool 1 lacks"),
    ],
    ids=range(10),
)
def test_a_file_that_is_no_spec_is_refused_with_the_cause(imported, text, suffix, cause):
    with pytest.raises(turnsmith.TurnsmithError, match=cause):
        imported(text, suffix)


def test_an_edited_file_is_not_overwritten_and_only_keeps_a_part(imported):
    made = imported(garden(), only="PLANTS")
    assert sorted(made.tools) == ["addPlant", "listPlants", "removePlant"] and len(tasks_of(made, 20)) == 20
    with pytest.raises(turnsmith.TurnsmithError, match="exists"):
        turnsmith.import_domain(made.path.with_name("spec.json"), made.path)
    assert len(read_spec(made.path.with_name("spec.json")).operations) == 9
