import json
import os
import sys

import pytest

import turnsmith
from tests.catalogs.rig import ROWS, many_rows, row, write_lines
from turnsmith import TurnsmithError
from turnsmith.catalogs.ranking import ndcg, recall


def test_the_command(cli, apis, tmp_path):
    queries = [
        {"query_id": 3, "query": "Forecasts for Oslo?", "relevant": [["sky watch", "getForecast"], ["No", "Such"]]},
        {"query_id": "b", "query": ""},
    ]
    write_lines(tmp_path / "q.jsonl", queries)
    status, said = cli("retrieve", apis, "--queries", "q.jsonl", "--top", 5, "--out", "ranked.jsonl")
    first, second = map(json.loads, (tmp_path / "ranked.jsonl").read_text().splitlines())
    assert status == 0 and "ndcg@1 100.0, ndcg@5 61.3, recall@5 50.0" in said and "1 relevant APIs are not" in said
    assert first["query_id"] == 3 and first["ranked"][0] == [" Sky Watch", "getForecast"]
    assert second["query_id"] == "b" and len(second["ranked"]) == 5
    for wrong, cause in (
        (["--out", apis], "destroy"),
        (["--out", "q.jsonl"], "destroy"),
        (["--out", "x", "--top", 0], "at least 1"),
        (["--out", "x", "--encoder", "e"], "--retriever"),
    ):
        status, said = cli("retrieve", apis, "--queries", "q.jsonl", *wrong)
        assert status == 2 and cause in said
    assert "no file, folder or domain" in cli("catalog", "show", "nowhere.jsonl")[1]


def test_metrics_by_hand():
    assert ndcg("axb", "ab", 3) == pytest.approx((1 + 1 / 2) / (1 + 0.6309298))
    assert (ndcg("ab", "abc", 1), recall("axb", "abc", 2)) == (1, 1 / 3)


def test_a_short_wish_is_not_drowned_by_a_long_one(tmp_path):
    about = "wind waves swell fog storm current"
    rows = [row("Sea", name, "Now", text) for name, text in (("Full", about), ("Part", "wind waves"), ("Gags", "joke"))]
    catalog = write_lines(tmp_path / "apis.jsonl", [*rows, *many_rows(20)])
    apart, together = turnsmith.retrieve(catalog, [f"{about}. A joke.", f"{about}, a joke."], top=2).rankings
    assert [[tool for tool, _ in ranking] for ranking in (apart, together)] == [["Full", "Gags"], ["Full", "Part"]]


def test_siblings_accents_and_scripts_without_spaces(tmp_path):
    rows = [*reversed(ROWS), row("Web", "Bing", "search", "使用必应搜索关键词"), row("Food", "Cafés", "near", "")]
    found = turnsmith.retrieve(
        write_lines(tmp_path / "a.jsonl", rows), ["pollen", "帮我搜索", "a CAFE"], top=2
    ).rankings
    assert found[0] == [(" Sky Watch", "Pollen"), (" Sky Watch", "getForecast")]
    assert [ranking[0][0] for ranking in found[1:]] == ["Bing", "Cafés"]


def test_a_missing_extra_is_named(apis, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(TurnsmithError, match=r"\[dense\]"):
        turnsmith.retrieve(apis, ["rain"], retriever="dense")


@pytest.mark.skipif(not os.environ.get("TURNSMITH_DENSE"), reason="set TURNSMITH_DENSE=1, with the dense extra")
def test_an_encoder_finds_synonyms_and_learns_new_ones(apis, tmp_path):
    assert turnsmith.retrieve(apis, ["What can I cook?"], top=1, retriever="dense").rankings[0][0][0] == "Cookbook"
    secret = ["zorp", "blick", "fandle", "quom", "wug", "trell"]
    labels = [[[entry["tool_name"], entry["api_name"]]] for entry in ROWS]
    lines = [{"query_id": n, "query": word, "relevant": labels[n]} for n, word in enumerate(secret)]
    queries = write_lines(tmp_path / "q.jsonl", lines)
    turnsmith.train_retriever(apis, queries, tmp_path / "encoder", epochs=30)
    before, after = (
        turnsmith.retrieve(apis, queries, retriever="dense", encoder=encoder).metrics["ndcg@1"]
        for encoder in (None, str(tmp_path / "encoder"))
    )
    assert before < 0.6 < after
