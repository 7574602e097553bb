import json
import re

import pytest

import turnsmith
from turnsmith import Config, Endpoint, TurnsmithError
from turnsmith.core.task import Call, Fact, Goal, Source, Task, Turn
from turnsmith.generators.llm.guards import question_fault, reply_fault

CONFIG = Config(count=12, seed=4, domains=("trading", "messaging"), categories=("base", "missing_params"))
ASKED = 'Move 40 shares of Halvex from Savings to my Visa and tell Maria "All done".'


@pytest.fixture
def task():
    spoken = {"shares": "40 shares", "symbol": "Halvex", "source": "Savings", "target": "my Visa", "text": '"All done"'}
    sources = {name: Source(type="stated", words=words) for name, words in spoken.items()}
    call = Call(
        id="c1", name="move", arguments={"symbol": "Hlvx"}, result={"left": 12.5}, effect="write", sources=sources
    )
    goal = Goal(words=ASKED, call="c1", facts=[Fact(field="left", value=12.5)])
    turn = Turn(
        user=ASKED, expects="act", calls=[call], reply="I moved 40 shares of Halvex, leaving 12.5.", goals=[goal]
    )
    return Task(
        id="t", split="", category="", domains=["x"], persona=None, system="", tools=[], initial_config={}, turns=[turn]
    )


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("Move", "Would you shift", None),
        ("40 shares", "some shares", "dropped"),
        ("40 shares", "400 shares", "dropped"),
        ('"All done"', "that it is all done", "dropped"),
        ("Halvex", "Halvex, about $800 worth,", "added"),
        ("Halvex", "Halvex in two lots", "added"),
        ("Maria", "Maria and Omar", "added"),
        ("Halvex", "Halvex (Hlvx)", "leaked"),
        ("from Savings to my Visa", "from my Visa to Savings", "swapped"),
        ("from Savings to my Visa", "to Savings from my Visa", "swapped"),
        ("Move", "Don't move", "negated"),
        (" and tell", " unless it rains, and tell", "negated"),
    ],
)
def test_guards_on_a_question(task, old, new, kind):
    assert (question_fault(task, 0, ASKED.replace(old, new)) or [None])[0] == kind


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("Done: 40 shares of Halvex are moved, and 12.5 remain.", None),
        ("I moved 40 shares of Halvex.", "dropped"),
        ("I moved 40 shares of Halvex for $800, leaving 12.5.", "added"),
        ("I moved 12.5 shares of Halvex, leaving 40.", "swapped"),
        ("I could not move 40 shares of Halvex, leaving 12.5.", "negated"),
    ],
)
def test_guards_on_a_reply(task, reply, kind):
    assert (reply_fault(task, 0, reply) or [None])[0] == kind


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("I've put the parking brake on.", None),
        ("text", "dropped"),
        ("The doors are locked.", "dropped"),
        ("The parking brake is off.", "negated"),
    ],
)
def test_a_reply_with_no_name_or_number_keeps_its_subject(task, reply, kind):
    task.turns[0].reply, task.turns[0].goals = "The parking brake is on.", []
    assert (reply_fault(task, 0, reply) or [None])[0] == kind


def test_a_negation_cannot_take_the_place_of_off(task):
    task.turns[0].user = f"Switch it off. {ASKED}"
    assert question_fault(task, 0, f"Don't stop it. {ASKED}")[0] == "negated"


def scripted(tasks, reword=lambda text: f"{text} Cheers.", hear=lambda call: call.name):
    """Rewords by rule, and reads back from the answers."""

    def respond(body):
        prompt = body["messages"][0]["content"]
        if prompt.startswith("Reword"):
            turns = json.loads(re.search(r"^\[.*^\]", prompt, re.S | re.M)[0])
            turns = [{"user": reword(turn["user"]), "reply": f"{turn['reply']} All good."} for turn in turns]
            return {"content": f"```json\n{json.dumps({'turns': turns})}\n```"}
        task = next(task for task in tasks if json.dumps(task.turns[0].user, ensure_ascii=False)[:-1] in prompt)
        goals = [[call for call in turn.calls if call.id in [goal.call for goal in turn.goals]] for turn in task.turns]
        heard = [{"calls": [{"tool": hear(call), "arguments": call.arguments} for call in calls]} for calls in goals]
        return {"content": json.dumps({"messages": heard})}

    return respond


@pytest.fixture
def plain(tmp_path):
    turnsmith.generate(tmp_path / "plain", CONFIG)
    return list(turnsmith.load(tmp_path / "plain"))


@pytest.fixture
def write(server, tmp_path):
    def generate(respond, name="llm"):
        server.respond = respond
        endpoint = Endpoint("m", server.url, retries=0)
        made = turnsmith.generate(tmp_path / name, CONFIG, endpoint=endpoint, cache=tmp_path / "cache", concurrency=3)
        return made.usage, list(turnsmith.load(made.path))

    return generate


def test_good_rewrites_are_kept_at_one_call_a_task_and_cached(write, plain, server):
    usage, tasks = write(scripted(plain))
    whole = [task for task in tasks if task.writer == "llm"]
    assert len(whole) >= 8 and all(turn.user.endswith("Cheers.") for task in whole for turn in task.turns)
    assert all(report.ok for report in turnsmith.validate(tasks))
    assert usage["calls"] == len(server.requests) <= 2 * len(whole) + 4 * (12 - len(whole))
    again, same = write(None, "again")
    assert same == tasks and again["calls"] == 0


def test_a_bad_rewrite_is_retried_with_the_reason_and_then_the_grammar_stays(write, plain, server):
    usage, tasks = write(scripted(plain, reword=lambda text: f"{text} Spend $98765."))
    assert [turn.user for task in tasks for turn in task.turns] == [turn.user for task in plain for turn in task.turns]
    assert usage["questions_kept"] == 0 and {task.writer for task in tasks} == {"mixed"}
    assert sum("do not add the number 98765" in messages[0]["content"] for messages in server.requests) == 12


def test_a_rewrite_that_is_read_as_something_else_is_rejected(write, plain):
    usage, _ = write(scripted(plain, hear=lambda call: "trading_session" if call.name != "trading_session" else "x"))
    assert usage["questions_kept"] == 0 and usage["rejected_misread"] > usage["turns"]


def test_a_failing_endpoint_loses_no_finished_work(write, plain, server):
    good = scripted(plain)
    with pytest.raises(TurnsmithError, match="overloaded"):
        write(lambda body: good(body) if len(server.requests) <= 9 else (503, {}, '{"error": "overloaded"}'))
    usage, tasks = write(good)
    assert usage["cached"] >= 7 and len(tasks) == 12
