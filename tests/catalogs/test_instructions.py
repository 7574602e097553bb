import itertools
import json
import os

import pytest

import turnsmith
from tests.catalogs.rig import many_rows, write_lines
from tests.test_cli import separately
from turnsmith import Endpoint, TurnsmithError
from turnsmith.catalogs.instructions.drawing import SPLITS
from turnsmith.catalogs.queries import read_queries


@pytest.fixture
def catalog(tmp_path):
    return write_lines(tmp_path / "many.jsonl", many_rows(240))


@pytest.mark.skipif(not os.environ.get("TURNSMITH_SLOW"), reason="starts Prefect; set TURNSMITH_SLOW=1")
def test_the_flow_makes_what_the_api_does(catalog, tmp_path):
    turnsmith.generate_instructions(catalog, tmp_path / "a", count=300, seed=4)
    ran = separately(
        "catalog", "instructions", catalog, "--out", tmp_path / "b", "--count=300", "--seed=4", home=tmp_path
    )
    assert ran.returncode == 0, ran.stderr
    assert all(path.read_bytes() == (tmp_path / "b" / path.name).read_bytes() for path in (tmp_path / "a").iterdir())


def test_splits_hold_out_what_they_say(catalog, tmp_path):
    made = turnsmith.generate_instructions(catalog, tmp_path / "a", count=300, seed=4)
    category = {api.tool: api.category for api in turnsmith.load_catalog(catalog).apis}
    splits = {split: read_queries(tmp_path / "a" / f"{split}.jsonl") for split in SPLITS}
    tools = {split: {tool for q in queries for tool, _ in q.relevant} for split, queries in splits.items()}
    seen = tools["train"] | tools["test_instruction"]
    assert not seen & tools["test_tool"] and tools["train"] & tools["test_instruction"]
    assert not {category[t] for t in seen | tools["test_tool"]} & {category[t] for t in tools["test_category"]}
    queries = [query for queries in splits.values() for query in queries]
    assert len({frozenset(query.relevant) for query in queries}) == sum(made.sizes.values()) == 300
    for query in queries:
        used = {tool for tool, _ in query.relevant}
        assert query.group == ("G1" if len(used) == 1 else "G2" if len({category[t] for t in used}) == 1 else "G3")
        assert all(f'"{tool.split()[1]}x"' in query.query for tool in used)
    assert set(made.by_group) == {"G1", "G2", "G3"}


def test_a_models_bad_instructions_are_counted_and_its_replies_cached(catalog, server, tmp_path):
    numbers = itertools.count()
    bad = [
        "{}",
        '{"query": "Find it for me please", "needs": [9]}',
        '{"query": "The price of [your id] now", "needs": [1]}',
    ]

    def respond(_):
        n = next(numbers)
        return {"content": bad[n] if n < 3 else json.dumps({"query": f"What does item {n} cost today?", "needs": [1]})}

    server.respond = respond
    settings = {"count": 6, "groups": ("g1",), "endpoint": Endpoint("m", server.url), "concurrency": 1}
    made = turnsmith.generate_instructions(catalog, tmp_path / "a", **settings)
    assert list(made.rejects.values()) == [1, 1, 1] and len(server.requests) == 9
    assert turnsmith.generate_instructions(catalog, tmp_path / "b", **settings) == made and len(server.requests) == 9


def test_nothing_is_lost_to_a_run_that_cannot_finish(apis, tmp_path):
    turnsmith.generate_instructions(apis, tmp_path / "a", count=3)
    before = (tmp_path / "a" / "train.jsonl").read_text()
    for out, settings, cause in (
        (tmp_path / "a", {}, "--overwrite"),
        (tmp_path / "a", {"overwrite": True}, r"Only \d+ of 1000"),
        (tmp_path, {"overwrite": True}, "not empty"),
    ):
        with pytest.raises(TurnsmithError, match=cause):
            turnsmith.generate_instructions(apis, out, **settings)
    assert (tmp_path / "a" / "train.jsonl").read_text() == before != ""
