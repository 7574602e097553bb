"""Judged runs, with scripted agents and judges."""

import itertools
import json

import pytest

import turnsmith
from tests.catalogs.rig import FORECAST, calling, write_lines
from tests.test_cli import closed_url
from turnsmith import Endpoint, Strategy, TurnsmithError
from turnsmith.evaluator.runs import read_results

KINDS = ("solved", "unsure", "unsolved", "unsolvable", "silent", "endless", "quits", "invents")


def agent(messages, tools):
    kind = messages[1]["content"].split()[0]
    if kind == "quits":
        return calling("give_up", reason="All solved!")
    if kind == "invents":
        return {"content": "Sunny."}
    if messages[-1]["role"] == "user" or kind == "endless":
        return calling(FORECAST, city=f"Oslo {len(messages)}")
    return {"content": "" if kind == "silent" else "Sunny."}


def verdict(word):
    return {"content": f'```json\n{{"reason": "r", "verdict": "{word}"}}\n```'}


def judge(body):
    """Calls anything solved that is not meant to be otherwise."""
    prompt = body["messages"][0]["content"]
    kind = json.loads(prompt.splitlines()[3])["request"]
    if '"apis"' in prompt:
        return verdict("unsolvable" if kind == "unsolvable" else "solvable")
    return verdict(kind.title() if kind in ("unsure", "unsolved") else "solved")


@pytest.fixture
def run(apis, server, tmp_path):
    def tooleval(name="run", kinds=KINDS, url=server.url, **settings):
        lines = [{"query_id": kind, "query": kind, "relevant": [[" Sky Watch", "getForecast"]]} for kind in kinds]
        usual = {"agent": agent, "strategy": Strategy("dfsdt", budget=6), "judge": Endpoint("j", url, retries=0)}
        return turnsmith.tooleval(apis, write_lines(tmp_path / "q.jsonl", lines), tmp_path / name, **usual | settings)

    server.respond = judge
    return tooleval


def test_unsolvable_and_unanswered_queries_never_pass(run, tmp_path):
    summary = run()
    assert [result.id for result in read_results(tmp_path / "run") if result.passed] == ["solved"]
    assert (summary.pass_rate, summary.tooleval.solvable, summary.tooleval.solvable_pass_rate) == (
        1 / 8,
        7,
        pytest.approx(1.5 / 7, abs=1e-6),
    )
    assert summary.failures == {"unanswered": 3, "wrong_answer": 2, "step_limit": 1, "unsolvable": 1}
    assert set(summary.search.origins) == {"seeded"}
    turnsmith.report(tmp_path / "run", out=tmp_path / "page.html")
    assert "Sunny." in (tmp_path / "page.html").read_text()
    assert turnsmith.export_paths(tmp_path / "run", tmp_path / "paths.jsonl") == 1


@pytest.mark.parametrize(
    ("votes", "credit"),
    [("solved solved unsolved", 1), ("solved unsure unsolved", 0.5), ("unsolved solved unsolved", 0)],
)
def test_the_majority_decides_even_from_the_cache(run, server, tmp_path, votes, credit):
    cast = iter(["solvable"] * 3 + votes.split())
    server.respond = lambda _: verdict(next(cast))
    assert run(kinds=["solved"], cache=tmp_path / "cache").tooleval.solvable_pass_rate == credit


@pytest.mark.parametrize("reply", ["", "{}", '{"verdict": "not solved"}', "It is solved."])
def test_a_judge_with_no_verdict_is_an_error_that_a_rerun_mends(run, server, tmp_path, reply):
    server.respond = lambda _: {"content": reply}
    summary = run(kinds=["solved"], cache=tmp_path / "cache")
    assert (summary.errors, summary.pass_rate, summary.tooleval.solvable_pass_rate) == (1, 0, 0)
    server.respond = judge
    assert run(kinds=["solved"], cache=tmp_path / "cache").pass_rate == 1


def test_a_second_run_from_the_cache_needs_no_server_and_scores_the_same(run, server, tmp_path):
    moods = itertools.count()

    def moody(body):
        if body["model"] == "m":
            return agent(body["messages"], []) if next(moods) % 3 else {"content": ""}
        return judge(body) if body["model"] == "j" else {"content": json.dumps({"n": next(moods)})}

    def played(name, url):
        virtual = turnsmith.VirtualApis(simulator=Endpoint("s", url), cache=tmp_path / "cache")
        settings = {"agent": None, "endpoint": Endpoint("m", url), "apis": virtual, "trials": 3}
        summary = run(name, url=url, cache=tmp_path / "cache", **settings)
        return summary.model_dump(exclude={"seconds_per_request", "seconds_per_episode"})

    server.respond = moody
    first = played("first", server.url)
    assert played("second", closed_url()) == first and first["errors"] == 0 and first["search"]["origins"]["model"]


def test_win_rate(run, server, tmp_path, cli):
    kinds = ["solved", "unsolved", "silent", "unsure"]
    run("ours", kinds)

    def rival(messages, tools):
        if messages[1]["content"].startswith(("solved", "silent")):
            return ""
        return "Rain." if messages[-1]["role"] == "tool" else agent(messages, tools)

    run("theirs", kinds, agent=rival)

    def compared(respond):
        server.respond = respond
        found = turnsmith.win_rate(tmp_path / "ours", tmp_path / "theirs", judge=Endpoint("j", server.url))
        return found.win_rate, found.wins, found.ties, found.losses, found.errors

    def likes_rain(body):
        return verdict("first" if "Rain." in body["messages"][0]["content"].partition('"second":')[0] else "second")

    assert compared(lambda _: {"content": "{}"}) == (0.375, 1, 1, 0, 2)
    assert compared(lambda _: verdict("first")) == (0.625, 1, 3, 0, 0)
    assert compared(likes_rain) == (0.375, 1, 1, 2, 0)
    status, said = cli("catalog", "compare", "theirs", "ours", "--judge-model", "j", "--base-url", server.url)
    assert status == 0 and "62.5%" in said
    run("short", kinds, limit=1)
    with pytest.raises(TurnsmithError, match="4 and 1 episodes"):
        turnsmith.win_rate(tmp_path / "ours", tmp_path / "short", judge=Endpoint("j", server.url))


def test_the_command_in_the_open_domain(cli, apis, server, tmp_path):
    server.respond = judge
    write_lines(tmp_path / "q.jsonl", [{"query_id": 1, "query": "What is the forecast?"}])
    command = "catalog", "evaluate", apis, "--queries", "q.jsonl", "--out", "run", "--agent", f"{__name__}:agent"
    command += "--judge-model", "j", "--base-url", server.url
    assert "--open-domain" in cli(*command)[1]
    status, said = cli(*command, "--open-domain")
    assert status == 0 and "Solvable pass rate: 100.0%" in said and "seeded 1" in said
    write_lines(tmp_path / "q.jsonl", [{"query_id": 1, "query": "a"}, {"query_id": "1", "query": "b"}])
    assert "2 queries have the id 1" in cli(*command)[1]
