"""ReAct, DFSDT and AnyTool on tasks that are scored by state."""

import json

import pytest

import turnsmith
from tests.catalogs.rig import FORECAST, PAY, ROWS, calling, contest, many_rows, options_in, write_lines
from tests.players import CATALOG, games, outcome
from turnsmith import Endpoint, Strategy, TurnsmithError
from turnsmith.core.client import Completion, ServerFault
from turnsmith.core.task import tool_name
from turnsmith.evaluator.episode import Episode, Rules
from turnsmith.evaluator.runs import read_results
from turnsmith.evaluator.strategies import Strategist
from turnsmith.evaluator.strategies.fitting import fitted, tokens
from turnsmith.evaluator.strategies.tree import REMINDER
from turnsmith.evaluator.users import GO_AHEAD


@pytest.fixture(scope="module")
def task(tasks):
    """One turn, with one write."""
    return next(
        t.model_copy(update={"turns": t.turns[:1]})
        for t in tasks
        if [call.effect for call in t.turns[0].calls] == ["write"] and t.turns[0].expects == "act"
    )


@pytest.fixture
def run(task, tmp_path):
    def evaluate(agent, name="run", tasks=(task,), **settings):
        (tmp_path / "tasks.jsonl").write_text("\n".join(t.to_json() for t in tasks), "utf-8")
        summary = turnsmith.evaluate(tmp_path / "tasks.jsonl", tmp_path / name, agent=agent, **settings)
        return summary, next(read_results(tmp_path / name))

    return evaluate


def saying(*script):
    moves = iter(script)
    return lambda messages, tools: next(moves)


def test_dfsdt_recovers_what_react_fails_and_abandoned_writes_are_gone(tasks):
    played = games(tasks, 0)[:60]
    react, dfsdt = ([contest(game, Strategy(name, budget=30)) for game in played] for name in ("react", "dfsdt"))
    assert sum(deep[0] and not flat[0] for flat, deep in zip(react, dfsdt, strict=True)) >= 10
    assert all(clean for _, clean, _, _ in dfsdt)
    assert all(contest(game, Strategy("dfsdt"), errs=0)[0] for game in played[:20])


def test_the_shape_of_the_search(task):
    call, seen = task.turns[0].calls[0], []
    write, give_up = calling(call.name, **call.arguments), calling("give_up", reason="No.")
    script = iter([write, give_up, write])

    def model(task, view):
        seen.append((len(view.messages), view.messages[-1]["content"], outcome(view.env)))
        return Completion(next(script))

    agent, episode = Strategist(model, Strategy("dfsdt")), Episode(task, CATALOG, Rules())
    while not episode.done:
        episode.step(agent(task, episode).message)
    (_, _, start), (_, _, written), (length, reminder, restored) = seen
    assert start == restored == outcome(episode.env) != written
    assert length == 2 and REMINDER in reminder and call.name in reminder
    # The sibling did not differ, so it was not run, and the search had used up its width.
    assert episode.transcript.turns[0].calls == [] and agent.search().events[-1].kind == "gave_up"


def test_a_broken_call_is_a_dead_end_and_the_path_is_exported_without_it(run, task, tmp_path, cli):
    call = task.turns[0].calls[0]
    script = calling("nothing"), calling(call.name, **call.arguments), task.turns[0].reply
    assert not run(saying(*script), "react", strategy=Strategy("react"))[1].passed
    assert run(saying(*script), strategy=Strategy("dfsdt"))[1].passed
    assert cli("catalog", "paths", "run", "--out", "paths.jsonl")[0] == 0
    path = json.loads((tmp_path / "paths.jsonl").read_text())
    assert [m["role"] for m in path["messages"]] == ["system", "user", "assistant", "tool", "assistant"]
    assert path["messages"][1]["content"] == task.turns[0].user and call.name in map(tool_name, path["tools"])
    assert list(map(tool_name, path["tools"])) == sorted(map(tool_name, path["tools"]))
    assert "No episode" in cli("catalog", "paths", "react", "--out", "paths.jsonl")[1]


@pytest.mark.parametrize("name", ["react", "dfsdt", "anytool"])
def test_the_budget_holds(run, apis, name):
    asked = []

    def restless(messages, tools):
        asked.append(1)
        if tool_name(tools[0]) == "choose":
            return calling("choose", names=options_in(messages))
        return calling("search_for_tools" if name != "anytool" else tool_name(tools[0]), query=str(len(asked)))

    summary, _ = run(restless, catalog=apis, strategy=Strategy(name, budget=7))
    assert summary.requests == len(asked) == 7 and summary.failures == {"step_limit": 1}


def test_a_hidden_tool_must_be_found_and_other_apis_may_be_read_but_not_written(run, task, apis):
    call = task.turns[0].calls[0]
    end = calling("search_for_tools", query=call.name), calling(call.name, **call.arguments), task.turns[0].reply
    look, pay = calling("search_for_tools", query="Oslo forecast"), calling("search_for_tools", query="Pay Coins")
    outcomes = [
        run(saying(*script), str(n), catalog=apis, strategy=Strategy(pool=size))[1].turns[0]
        for n, (size, script) in enumerate(
            [
                (4, [look, calling(FORECAST, city="Oslo"), *end]),
                (4, [pay, calling(PAY, to="Kari"), *end]),
                (1, [look, *end[1:], "Done."]),
            ]
        )
    ]
    assert [turn.failure for turn in outcomes] == [None, "harmful_write", "wrong_tool"]
    assert [c.origin for c in outcomes[0].calls] == [None, "seeded"]


def test_withheld_tools_and_other_tasks_tools_cannot_be_found(run, tasks, apis):
    chosen = [next(t for t in tasks if t.turns[0].withheld and "vehicle" not in t.domains)]
    chosen.append(next(t for t in tasks if "vehicle" in t.domains))
    offered = set()

    def nosy(messages, tools):
        if messages[-1]["content"] == chosen[0].turns[0].user:
            return calling("search_for_tools", query=f"{chosen[0].turns[0].withheld[0]} engine fuel doors")
        offered.update(map(tool_name, tools) if messages[-1]["role"] == "tool" else ())
        return "No."

    run(nosy, tasks=chosen, catalog=apis)
    assert offered & set(map(tool_name, chosen[0].tools))
    assert not offered & {*chosen[0].turns[0].withheld, *CATALOG["vehicle"].tools}


def test_reflection_finds_a_tool_that_the_first_pool_missed(run, task, apis):
    call, levels = task.turns[0].calls[0], []
    home = next(name for name in task.domains if call.name in CATALOG[name].tools)

    def agent(messages, tools):
        names = list(map(tool_name, tools))
        if names == ["choose"]:
            wanted = (
                {home, call.name} if "failed: I lack" in messages[-1]["content"] else {"Weather", "Sky Watch", FORECAST}
            )
            levels.append(messages[0]["content"].split()[1])
            return calling("choose", names=[name for name in options_in(messages) if name in wanted])
        if call.name not in names:
            return calling("give_up", reason="I lack the right tool.", useless_tools=[FORECAST])
        assert FORECAST not in names
        return task.turns[0].reply if messages[-1]["role"] == "tool" else calling(call.name, **call.arguments)

    summary, result = run(agent, catalog=apis, strategy=Strategy("anytool"))
    assert result.passed and summary.search.tool_recall == 1
    assert [event.text for event in result.search.events if event.kind == "found"] == [FORECAST, call.name]
    assert levels == ["lead", "search", "look", "look", "search", "lead", "search", "look"]
    assert not run(agent, "without", catalog=apis, strategy=Strategy("anytool", reflections=0))[1].passed


@pytest.mark.parametrize(
    ("name", "context"), [("react", 3000), ("anytool", 3000), ("dfsdt", 10**6), ("anytool", 10**6)]
)
def test_no_request_exceeds_the_context_or_the_tool_limit(run, task, server, tmp_path, name, context):
    template = {f"field_{n}": "str" for n in range(200)}
    catalog = write_lines(tmp_path / "big.jsonl", [entry | {"template_response": template} for entry in many_rows(200)])
    wordy = task.model_copy(deep=True)
    wordy.turns[0].user, sizes = "Get the history, price, reviews and owner of each service.", []

    def greedy(body):
        sizes.append((tokens([body["messages"], body["tools"]]), len(body["tools"])))
        names = list(map(tool_name, body["tools"]))
        if names == ["choose"]:
            return calling("choose", names=[name for name in options_in(body["messages"]) if name not in CATALOG])
        return calling(next(name for name in names if "_for_service" in name), id=str(len(sizes)))

    server.respond = greedy
    settings = {"catalog": catalog, "strategy": Strategy(name, budget=30, pool=126, context_tokens=context)}
    summary, _ = run(None, tasks=[wordy], endpoint=Endpoint("m", server.url, retries=0), **settings)
    most_tokens, most_tools = map(max, zip(*sizes, strict=True))
    assert summary.errors == 0 and most_tokens <= context and most_tools <= 128
    assert "trimmed" in summary.search.events if context == 3000 else most_tools >= 127


def test_what_is_left_out_to_fit_is_the_oldest_and_never_the_request():
    def turn(n):
        step = [calling("f", n=n) | {"role": "assistant"}, {"role": "tool", "content": "x" * 900}]
        return [{"role": "user", "content": f"Request {n}"}, *step * 3]

    messages = [{"role": "system", "content": "Rules"}, *turn(1), {"role": "assistant", "content": "OK"}, *turn(2)]
    assert [m["content"] and m["content"][:9] for m in fitted(messages, 300)] == ["Rules", "Request 2", None, "x" * 9]
    confirming = [{"role": "assistant", "content": "Shall I?"}, {"role": "user", "content": GO_AHEAD}]
    assert fitted([*turn(1), *confirming, *turn(1)[1:]], 300)[0]["content"] == "Request 1"
    with pytest.raises(ServerFault, match="context-tokens"):
        fitted(messages, 50)


def test_settings_that_make_no_sense_are_refused(run, apis, cli, dataset, tmp_path):
    for settings, cause in (({"strategy": Strategy("anytool")}, "--catalog"), ({"retriever": "dense"}, "--catalog")):
        with pytest.raises(TurnsmithError, match=cause):
            run(saying(), **settings)
    command = "evaluate", dataset, "--out", "open", "--agent", "oracle", "--limit", 3, "--catalog", apis
    assert "at most 126" in cli(*command, "--pool", 127)[1]
    assert "Tools found: " in cli(*command)[1]
    write_lines(apis, ROWS[1:])
    assert "different setting of catalog" in cli(*command)[1]
