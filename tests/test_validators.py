"""Each check passes good tasks, and catches one that has been damaged in its way."""

import pytest

import turnsmith
from turnsmith.api_codebase import Catalog
from turnsmith.core.environment import Environment
from turnsmith.core.focus import Focus
from turnsmith.core.kinds import Entity, Text
from turnsmith.core.shape import values_at
from turnsmith.core.task import Call, Fact, Source
from turnsmith.validators import check_task

CATALOG = Catalog()


def failed(task):
    return {problem.check for problem in check_task(task, CATALOG).problems}


def rerecorded(task):
    """With results that match the damage, so that only the check under test can see it."""
    env = Environment.start(task, CATALOG)
    for call in task.calls():
        call.result, _ = env.call(call.name, call.arguments)
    return task


def damaged(tasks, wanted, least=10):
    """Copies of tasks, each with a turn, a call and an argument whose source is as wanted."""
    found = []
    for task in tasks:
        places = [
            (number, place, name)
            for number, turn in enumerate(task.turns)
            for place, call in enumerate(turn.calls)
            for name, source in call.sources.items()
            if wanted(call, name, source)
        ]
        if places and len(found) < 60:
            number, place, name = places[0]
            copy = task.model_copy(deep=True)
            found.append((copy, copy.turns[number], copy.turns[number].calls[place], name))
    assert len(found) >= least
    return found


def kind_of(task, call, name):
    return Environment.start(task, CATALOG).tools[call.name].parameters[name].kind


def home_of(task, kind, key):
    """The list in the initial state that holds a record, and the record."""
    for state in task.initial_config.values():
        for rows in state.values():
            for row in rows if isinstance(rows, list) else ():
                if isinstance(row, dict) and next(iter(row.items())) == (kind.key, key):
                    return rows, row
    return None, None


def stated(call, name, source):
    return source.type == "stated" and not source.implied


def test_generated_tasks_pass_every_check(dataset):
    assert all(report.ok and not report.unverified for report in turnsmith.validate(dataset))


def test_a_changed_result_or_effect_is_not_executable(tasks):
    for task, _, call, _ in damaged(tasks, stated):
        call.result = {"made": "up"}
        assert "executable" in failed(task)
    for task, _, call, _ in damaged(tasks, lambda call, *_: call.effect == "write"):
        call.effect = "read"
        assert "executable" in failed(task)


def test_an_unexpected_error_is_not_executable(tasks):
    for task, _, call, _ in damaged(tasks, lambda call, *_: call.refused, least=3):
        call.refused = False
        assert "executable" in failed(task)


def test_schema_catches_a_wrong_type_and_a_tool_that_is_not_on_offer(tasks):
    for task, _, call, name in damaged(tasks, lambda c, n, s: type(c.arguments.get(n)) is int):
        call.arguments[name] = str(call.arguments[name])
        assert "schema" in failed(task)
    for task, turn, call, _ in damaged(tasks, stated):
        turn.withheld = [call.name]
        assert "schema" in failed(task)


def test_a_schema_cannot_make_the_validator_fetch_anything(tasks, server):
    task, _, call, _ = damaged(tasks, stated)[0]
    next(t for t in task.tools if t["function"]["name"] == call.name)["function"]["parameters"] = {"$ref": server.url}
    assert "is not valid" in check_task(task, CATALOG).problems[0].message


def test_a_value_cut_from_the_question_is_not_grounded(tasks):
    for source_type in ("stated", "described", "lookup", "recalled"):
        for task, _, call, name in damaged(tasks, lambda c, n, s: s.type == source_type and s.words):  # noqa: B023
            for turn in task.turns:
                turn.user = turn.user.lower().replace(call.sources[name].words.lower(), "something")
            assert "grounded" in failed(task)


def test_a_value_that_the_user_did_not_state_is_not_grounded(tasks):
    for task, _, call, name in damaged(tasks, lambda c, n, s: stated(c, n, s) and type(c.arguments[n]) in (int, float)):
        call.arguments[name] += 1001
        assert "grounded" in failed(rerecorded(task))


def test_the_other_side_of_an_implied_choice_is_not_grounded(tasks):
    for task, _, call, _ in damaged(tasks, lambda c, n, s: n == "side" and s.implied, least=3):
        call.arguments["side"] = {"buy": "sell", "sell": "buy"}[call.arguments["side"]]
        assert any("does not imply" in problem.message for problem in check_task(task, CATALOG).problems)


def test_a_lookup_that_was_never_made_is_not_grounded(tasks):
    for task, _, call, name in damaged(tasks, lambda c, n, s: s.call):
        for turn in task.turns:
            turn.calls = [other for other in turn.calls if other.id != call.sources[name].call]
        assert "grounded" in failed(task)


def test_a_twin_record_makes_a_description_ambiguous(tasks):
    twins = 0
    for task, _, call, name in damaged(tasks, lambda c, n, s: s.type == "described" and type(c.arguments[n]) is int):
        kind = kind_of(task, call, name)
        rows, row = home_of(task, kind, call.arguments[name])
        if row and call is next(c for c in task.calls() if c.effect != "read" or c is call):
            rows.append(row | {kind.key: 7})
            twins += 1
            assert "unambiguous" in failed(rerecorded(task))
    assert twins >= 5


def test_a_reference_back_to_one_of_two_things_is_ambiguous(tasks):
    task, turn, call, _ = damaged(tasks, lambda c, n, s: n == "symbol" and s.words == "that stock", least=1)[0]
    other = next(
        s["symbol"] for s in task.initial_config["trading"]["stocks"] if s["symbol"] != call.arguments["symbol"]
    )
    for place, symbol in enumerate((other, call.arguments["symbol"])):
        turn.calls.insert(
            0, Call(id=f"x{place}", name="get_quote", arguments={"symbol": symbol}, result=0, effect="read")
        )
        turn.goals.append(turn.goals[0].model_copy(update={"call": f"x{place}", "facts": None}))
    assert "unambiguous" in failed(rerecorded(task))


def test_unquoted_text_is_ambiguous(tasks):
    texts = 0
    for task, _, call, name in damaged(tasks, lambda c, n, s: stated(c, n, s) and n == "text"):
        if isinstance(kind_of(task, call, name), Text):
            for turn in task.turns:
                turn.user = turn.user.replace('"', "")
            texts += 1
            assert "unambiguous" in failed(task)
    assert texts >= 10


def test_a_removed_entity_or_state_leaves_the_config_incomplete(tasks):
    removed = 0
    for task, _, call, name in damaged(tasks, lambda c, n, s: s.type == "described"):
        rows, row = home_of(task, kind_of(task, call, name), call.arguments[name])
        if row:
            rows.remove(row)
            removed += 1
            assert "complete_config" in failed(task)
        del task.initial_config[task.domains[0]]
        assert failed(task) == {"complete_config"}
    assert removed >= 20


def test_a_dangling_reference_leaves_the_config_incomplete(tasks):
    task = next(task for task in tasks if "trading" in task.domains).model_copy(deep=True)
    task.initial_config["trading"]["alerts"].append({"symbol": "GONE", "direction": "above", "price": 1})
    assert failed(task) == {"complete_config"}


def test_a_duplicate_key_is_not_unique(tasks):
    task = next(task for task in tasks if "trading" in task.domains).model_copy(deep=True)
    task.initial_config["trading"]["orders"].append(task.initial_config["trading"]["orders"][0])
    assert "unique_config" in failed(task)


def test_creating_what_exists_is_not_unique(tasks):
    for task, _, call, _ in damaged(tasks, lambda c, *_: c.name == "send_message"):
        task.initial_config["messaging"]["messages"].append(call.result)
        assert "unique_config" in failed(task)


def test_a_needless_call_is_not_minimal(tasks):
    for effect in ("read", "write", "session"):
        for task, turn, call, _ in damaged(tasks, lambda c, *_: c.effect == effect and not c.refused, least=5):  # noqa: B023
            turn.calls.insert(turn.calls.index(call) + 1, call.model_copy(deep=True))
            assert "minimal" in failed(rerecorded(task))


def test_signing_in_when_signed_in_is_not_minimal(tasks):
    signs = [found for found in damaged(tasks, lambda c, *_: c.name == "chat_sign_in", least=2)]  # noqa: C416
    task, _, _, _ = next(found for found in signs if found[2].id not in [goal.call for goal in found[1].goals])
    task.initial_config["messaging"]["signed_in"] = True
    assert failed(task) == {"minimal"}


def gaps(tasks, parameter):
    for task in tasks:
        for number, turn in enumerate(task.turns):
            if turn.expects == "ask" and bool(turn.gap.parameter) == parameter:
                copy = task.model_copy(deep=True)
                asked, filled = copy.turns[number : number + 2]
                yield copy, asked, filled, next(call for call in filled.calls if call.name == asked.gap.tool)


def test_a_value_that_was_given_is_not_really_missing(tasks):
    found = list(gaps(tasks, parameter=True))
    assert len(found) > 50
    for task, asked, filled, _ in found:
        asked.user += f" {filled.user}"
        assert "really_missing" in failed(task)


def test_a_value_with_only_one_valid_choice_is_not_really_missing(tasks):
    singles = 0
    for task, asked, _, call in gaps(tasks, parameter=True):
        kind = kind_of(task, call, asked.gap.parameter)
        rows, row = home_of(task, kind, asked.gap.alternative) if isinstance(kind, Entity) else (None, None)
        if row:
            rows.remove(row)
            singles += 1
        else:
            asked.gap.alternative = call.arguments[asked.gap.parameter]
        assert "really_missing" in failed(task)
    assert singles


def test_a_tool_that_is_on_offer_or_has_a_substitute_is_not_really_missing(tasks, monkeypatch):
    for task, asked, _, call in list(gaps(tasks, parameter=False))[:20]:
        tools = Environment.start(task, CATALOG).tools
        others = [name for name, tool in tools.items() if tool.effect == "write" and name != call.name]
        with monkeypatch.context() as patch:
            patch.setattr(tools[call.name], "substitutes", others)
            assert "really_missing" in failed(task)
        asked.withheld = None
        assert "really_missing" in failed(task)


def test_move_is_never_withheld_while_copy_and_delete_remain(tasks):
    withheld = {name for task in tasks for turn in task.turns for name in turn.withheld or ()}
    assert len(withheld) > 15 and not withheld & {"move_file", "rename_file"}


def test_an_answer_in_the_question_is_trivial(tasks):
    found = 0
    for task in (task.model_copy(deep=True) for task in tasks[:80]):
        for turn in task.turns:
            if facts := [fact for goal in turn.goals for fact in goal.facts or () if not fact.long]:
                turn.user += f" Is it {facts[0].value}?"
                found += 1
                assert "non_trivial" in failed(task)
                break
    assert found > 20


def test_a_goal_that_needs_nothing_is_trivial(tasks):
    task, turn, call, _ = damaged(tasks, lambda c, *_: c.name == "get_order", least=1)[0]
    goal = next(goal for goal in turn.goals if goal.call == call.id)
    goal.facts = None
    assert failed(task) == {"non_trivial"}
    goal.facts = [Fact(field="limit", value=values_at(call.result, "limit")[0] + 1)]
    assert "grounded" in failed(task)


@pytest.mark.parametrize("change", ["nothing", "wording", "numbers"])
def test_a_duplicate_or_near_duplicate_is_not_fresh(tasks, change):
    original = next(task for task in tasks if task.category == "base" and task.split == "train")
    twin = original.model_copy(deep=True, update={"id": "twin", "split": "test"})
    if change == "wording":
        twin.turns[0].user = f"Hello once more. {twin.turns[0].user}"
    if change == "numbers":
        twin.turns[0].user = f"{twin.turns[0].user.upper()} 12"
        twin.turns[0].calls[0].arguments["other"] = 12
    first, second = turnsmith.validate([original, twin])
    assert first.ok and "fresh" in [problem.check for problem in second.problems]


def test_without_its_meaning_a_task_is_unverified_and_invented_text_is_still_caught(tasks):
    task, _, call, _ = damaged(tasks, lambda c, n, s: c.name == "send_message" and stated(c, n, s))[0]
    for each in task.turns:
        each.goals = None
    assert {"grounded", "unambiguous", "minimal"} <= set(check_task(task, CATALOG).unverified)
    call.arguments["text"] = "Words that nobody ever said"
    assert "grounded" in failed(rerecorded(task))


def test_that_folder_is_unclear_after_another_was_named_in_passing_or_a_new_thing_came_up():
    tools, focus = CATALOG["filesystem"].tools, Focus()
    folder, file = tools["get_disk_usage"].parameters["folder"].kind, tools["read_file"].parameters["path"].kind

    def ask(name, words="", **arguments):
        sources = {key: Source(type="described", words=words, call="c1") for key in arguments if words}
        focus.note(tools[name], Call(name=name, arguments=arguments, result={}, effect="read", sources=sources), None)

    ask("get_disk_usage", folder="~/archive")
    assert focus.recent(folder, None) == focus.ever(folder, None) == ["~/archive"]
    ask("read_file", "the biggest file in my downloads folder", path="~/downloads/a.txt")
    assert focus.recent(folder, None) == [] and len(focus.ever(folder, None)) == 2
    assert focus.recent(file, None) == ["~/downloads/a.txt"]
    ask("zip_folder", folder="~/archive")
    assert focus.recent(file, None) == []
