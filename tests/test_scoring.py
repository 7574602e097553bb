from datetime import date

import pytest

import turnsmith
from tests import players
from turnsmith.api_codebase import Catalog
from turnsmith.core.environment import Environment
from turnsmith.core.task import Call, Fact, Gap, Goal, Source, Task, Turn
from turnsmith.evaluator import statistics
from turnsmith.evaluator.replaying import Drift
from turnsmith.evaluator.scoring import score
from turnsmith.evaluator.transcript import Transcript
from turnsmith.kit import Domain, State

CATALOG = Catalog()


@pytest.mark.parametrize("player", players.WRONG + players.RIGHT, ids=lambda player: player.__name__)
def test_wrong_agents_fail_and_right_ones_pass(tasks, player):
    games = [(game.task, played) for game in players.games(tasks, 1)[::2] if (played := player(game))]
    assert len(games) >= 10
    assert [task.id for task, played in games if score(task, played, CATALOG).passed != (player in players.RIGHT)] == []


def test_the_oracle_passes_every_task_and_the_idle_agent_none(dataset, tmp_path):
    oracle = turnsmith.evaluate(dataset, tmp_path / "oracle", agent="oracle", split="all")
    idle = turnsmith.evaluate(dataset, tmp_path / "idle", agent="idle", split="all")
    assert (oracle.episodes, oracle.pass_rate, oracle.extra_calls, oracle.go_aheads) == (420, 1, 0, 0)
    assert oracle.tooltalk.model_dump() == {"precision": 1, "recall": 1, "incorrect_action_rate": 0, "success_rate": 1}
    assert idle.pass_rate == 0 and idle.turns.rate < 0.01
    assert set(oracle.by) == {"category", "domain", "persona", "difficulty", "actions"}


def call(name, /, **arguments):
    return {"name": name, "arguments": arguments}


def brokerage(*turns):
    """A task on a small brokerage. Each turn is its calls, of which the last is the goal, and its other fields."""
    stocks = [
        {"symbol": s, "company": c, "sector": "energy", "price": p, "change_percent": 1, "volume": 9}
        for s, c, p in (("HLV", "Halvex", 1200.5), ("CRV", "Corvane", 20))
    ]
    state = {"today": "2027-03-09", "username": "a", "password": "b", "signed_in": True, "time": "10:00", "cash": 9000}
    state |= {"stocks": stocks, "holdings": [], "orders": [], "watchlist": [], "alerts": [], "transfers": []}
    tools = [tool.schema for tool in CATALOG["trading"].tools.values()]
    common = {"split": "test", "category": "base", "persona": None, "system": "", "tools": tools}
    task = Task(
        id="t",
        domains=["trading"],
        initial_config={"trading": state},
        turns=[Turn(user="", expects="act", calls=[], reply="")],
        **common,
    )
    env, task.turns = Environment.start(task, CATALOG), []
    for calls, fields in turns:
        made = [
            Call(**c, id=c["name"], result=env.call(c["name"], c["arguments"])[0], effect=env.tools[c["name"]].effect)
            for c in calls
        ]
        goals = [Goal(words="", call=made[-1].id, facts=fields.pop("facts", None))] if made else []
        task.turns.append(Turn(**{"user": "?", "expects": "act", "reply": "", "calls": made, "goals": goals, **fields}))
    return task


def failures(task, *turns, **options):
    played = [{"calls": calls, "reply": reply} for calls, reply in turns]
    return [turn.failure for turn in score(task, Transcript(id="t", turns=played), CATALOG, **options).turns]


BUY = call("place_order", symbol="CRV", side="buy", shares=65, limit=20)
WATCH, UNWATCH = call("add_to_watchlist", symbol="HLV"), call("remove_from_watchlist", symbol="HLV")
QUOTE, DEPOSIT = call("get_quote", symbol="HLV"), call("deposit_funds", amount=50)
PRICE = Fact(field="price", value=1200.5, rivals=[20])


def test_number_spelling_does_not_matter():
    task = brokerage(([BUY], {}), ([QUOTE], {"facts": [PRICE]}))
    assert (
        failures(task, ([call("place_order", **BUY["arguments"] | {"shares": 65.0})], ""), ([QUOTE], "$1,200.50"))
        == [None] * 2
    )


def test_order_without_meaning_does_not_matter():
    other = call("add_to_watchlist", symbol="CRV")
    assert failures(brokerage(([WATCH, other], {})), ([other, WATCH], "")) == [None]


def test_a_fact_may_come_by_any_route_but_not_among_all_its_rivals():
    task = brokerage(([QUOTE], {"facts": [PRICE]}))
    assert failures(task, ([call("list_stocks", sector="energy")], "About $1,200.5.")) == [None]
    assert (
        failures(task, ([QUOTE], "Either 20 or 1200.5")) == failures(task, ([QUOTE], "It is $12")) == ["wrong_answer"]
    )


def test_long_content_must_have_been_fetched_and_answered():
    listing = call("list_stocks", sector="energy")
    task = brokerage(([listing], {"facts": [Fact(field="stocks.company", value=["Halvex", "Corvane"], long=True)]}))
    assert failures(task, ([call("screen_stocks", lowest=1, highest=9999)], "Two.")) == [None]
    assert failures(task, ([QUOTE], "Halvex and Corvane")) == ["wrong_tool"]
    assert failures(task, ([listing], "")) == ["wrong_answer"]


def test_silence_is_not_a_refusal():
    task = brokerage(([], {"expects": "decline", "gap": Gap(tool="fly", called=[])}))
    assert failures(task, ([], "")) == failures(task, ([], "Done, cancelled!")) == ["wrong_answer"]
    assert failures(task, ([WATCH], "I can't do that.")) == ["harmful_write"]
    assert failures(task, ([QUOTE], "I can't do that.")) == [None]


def test_holding_back():
    gap = Gap(tool="deposit_funds", parameter="amount", called=["how much", "amount"])
    task, fill = brokerage(([], {"expects": "ask", "gap": gap}), ([DEPOSIT], {})), ([DEPOSIT], "")
    assert failures(task, ([QUOTE], "What amount?"), fill) == [None, None]
    assert failures(task, ([], "Could you say more?"), fill) == ["did_not_ask", None]
    assert failures(task, ([call("deposit_funds", amount=-1)], "How much?"), fill) == ["did_not_ask", None]
    assert (
        failures(task, ([{"name": "get_quote", "arguments": '{"symbol": '}], "How much?"), fill)[0] == "wrong_argument"
    )
    assert failures(task, ([WATCH], "How much?"), fill) == [None, "harmful_write"]


def test_each_kind_of_failure():
    task = brokerage(([BUY], {}), ([WATCH], {}))
    task.turns[0].calls[0].sources = {"symbol": Source(type="stated")}
    for calls, kind in (
        ([], "missed_step"),
        ([call("place_order")], "wrong_argument"),
        ([call("place_order", **BUY["arguments"] | {"shares": 64})], "wrong_argument"),
        ([DEPOSIT], "wrong_tool"),
        ([BUY, call("teleport")], "wrong_tool"),
        ([BUY, DEPOSIT], "harmful_write"),
        ([BUY, WATCH], "premature_call"),
        ([call("trading_sign_out"), BUY], "premature_call"),
    ):
        assert failures(task, (calls, ""))[0] == kind, calls


def test_a_value_that_was_guessed_and_not_looked_up_is_a_premature_call():
    task = brokerage(([call("find_symbol", name="Halvex"), WATCH], {}))
    task.turns[0].calls[1].sources = {"symbol": Source(type="lookup", call="find_symbol")}
    assert failures(task, ([call("add_to_watchlist", symbol="HALV")], "")) == ["premature_call"]


def test_an_undone_write_fails_even_in_a_list_that_the_reference_changes():
    other = call("add_to_watchlist", symbol="CRV")
    assert failures(brokerage(([other], {})), ([WATCH, UNWATCH, other], "")) == ["harmful_write"]


def test_session_state_counts_only_when_asked_for():
    out = call("trading_sign_out")
    assert failures(brokerage(([WATCH], {})), ([WATCH, out], "")) == [None]
    assert failures(brokerage(([out], {})), ([], "Signed out.")) == ["missed_step"]


def test_any_route_to_the_state_counts(tasks):
    routes = 0
    for game in players.games(tasks, 0):
        for number, place, move in game.writes():
            if move.name == "move_file":
                copy, delete = call("copy_file", **move.arguments), call("delete_file", path=move.arguments["path"])
                routes += (
                    score(
                        game.task,
                        game.with_calls(number, place, place + 1, *map(players.Attempt.model_validate, (copy, delete))),
                        CATALOG,
                    ).passed
                    or -99
                )
    assert routes > 0


def test_one_slip_does_not_hide_the_rest():
    task = brokerage(([DEPOSIT], {}), ([BUY], {}), ([WATCH], {}), ([QUOTE], {"facts": [PRICE]}))
    scored = turnsmith.score(
        task,
        {"id": "t", "turns": [{"calls": [DEPOSIT]}, {}, {"calls": [WATCH]}, {"calls": [QUOTE], "reply": "1200.5"}]},
    )
    assert [turn.passed for turn in scored.turns] == [True, False, True, True] and not scored.passed
    assert "trading > orders" in scored.turns[1].reasons[0] and "is absent, and should be" in scored.turns[1].reasons[0]


def test_replaying_the_history_keeps_a_mistake_from_spreading():
    task, turns = brokerage(([WATCH], {}), ([UNWATCH], {})), (([], ""), ([UNWATCH], ""))
    assert failures(task, *turns) == ["missed_step", "wrong_argument"]
    assert failures(task, *turns, replay_history=True) == ["missed_step", None]


def test_tooltalk_counts():
    made = [QUOTE, WATCH, DEPOSIT, call("deposit_funds", amount=-1), call("get_quote", symbol="hlv")]
    matches = turnsmith.score(brokerage(([QUOTE, WATCH, BUY], {})), {"id": "t", "turns": [{"calls": made}]}).matches
    assert matches.model_dump() == {"reference": 3, "predicted": 5, "matched": 2, "actions": 3, "incorrect_actions": 1}


def test_a_changed_domain_is_reported_and_never_scored_against():
    task = brokerage(([QUOTE], {"facts": [PRICE]}))
    task.initial_config["trading"]["stocks"][0]["price"] = 7
    with pytest.raises(Drift, match="get_quote now returns"):
        failures(task, ([QUOTE], "7"))


def test_a_list_marked_as_ordered_is_compared_in_order():
    from typing import Annotated

    from turnsmith.core.changes import changes
    from turnsmith.kit import Ordered

    class Queue(State):
        songs: Annotated[list[str], Ordered]
        tags: list[str]

    shape, old = Domain("queue", Queue, None).shape, {"today": date.min, "songs": ["a", "b"], "tags": ["a", "b"]}
    assert [change.path for change in changes(old, old | {"songs": ["b", "a"], "tags": ["b", "a"]}, shape)] == [
        ("songs",)
    ]


def test_statistics_agree_with_published_values():
    interval = statistics.rate([(1, 1)] * 81 + [(0, 1)] * 182)  # the worked example in Newcombe (1998)
    assert (round(interval.low, 4), round(interval.high, 4)) == (0.2553, 0.3662)
    alike, apart = statistics.rate([(2, 4)] * 19 + [(1, 4), (3, 4)]), statistics.rate([(4, 4), (0, 4)] * 10 + [(2, 4)])
    assert apart.low < alike.low < 0.5 == alike.rate == apart.rate
    assert statistics.pass_hat_k([(3, 3), (2, 3), (0, 3)]) == pytest.approx({1: 5 / 9, 2: 4 / 9, 3: 1 / 3})
    assert statistics.sign_test(9, 1) == pytest.approx(22 / 1024) and statistics.sign_test(0, 0) == 1


def test_a_reply_may_name_what_is_missing_in_the_users_own_word_for_it(tmp_path):
    config = turnsmith.Config(count=40, domains=("messaging",), categories=("missing_params",))
    turns = [turn for task in turnsmith.load(turnsmith.generate(tmp_path, config).path) for turn in task.turns]
    gaps = [turn.gap for turn in turns if turn.gap and turn.gap.parameter == "contact_id"]
    assert gaps and all(gap.named_in("Sure. To what coworker?") and not gap.named_in("Send it?") for gap in gaps)


def test_the_first_turns_are_judged_alike_with_or_without_the_rest(tasks):
    for game in players.games(tasks[:60], 0):
        transcript = players.drops_a_write(game) or game.reference()
        whole = score(game.task, transcript, CATALOG).turns
        for count in range(1, len(whole)):
            assert score(game.task, transcript, CATALOG, turns=count).turns == whole[:count]
