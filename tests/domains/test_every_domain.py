"""What must hold of every built-in domain."""

import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

from turnsmith.api_codebase import BUILT_IN, Catalog
from turnsmith.core import grammar
from turnsmith.core.config import Config
from turnsmith.core.environment import Environment
from turnsmith.generators.categories import CATEGORIES
from turnsmith.generators.plan import Unfit
from turnsmith.generators.sampler import Sampler
from turnsmith.validators import check_task

CATALOG = Catalog()
ODD = [0, -1, 1e308, 10**30, 0.1, "", " ", "..", "/", "é\n", "x" * 300, [], [0], [1e308, 1e308], [""], None, True, {}]

pytestmark = pytest.mark.parametrize("name", BUILT_IN)


@cache
def candidates(name):
    sampler = Sampler(
        Config(
            seed=3,
            categories=tuple(n for n in ("base", "policy", "dual_control") if CATEGORIES[n].takes(CATALOG[name])),
        ),
        {name: CATALOG[name]},
        [],
    )
    tasks = []
    for index in range(250):
        try:
            tasks.append(sampler.sample(index))
        except Unfit:
            continue
    return tasks


def test_each_tool_has_a_test_of_success_and_of_refusal(name):
    source = Path(__file__).with_name(f"test_{name}.py").read_text(encoding="utf-8")
    for outcome in ("ok", "refused"):
        assert set(CATALOG[name].tools) <= set(re.findall(rf'\.{outcome}\(\s*"(\w+)"', source)), outcome


def test_alone_it_gives_valid_tasks_that_use_every_tool(name):
    valid = [task for task in candidates(name) if check_task(task, CATALOG).ok]
    assert len(valid) >= 230
    if CATALOG[name].faults:  # some of its tools are there to distract
        assert {fault for task in valid for fault in task.scenario.faults} == set(CATALOG[name].faults)
    else:
        assert {call.name for task in valid for call in task.calls()} == set(CATALOG[name].tools)


def test_no_question_names_a_tool_or_parameter_by_its_identifier(name):
    tools = CATALOG[name].tools
    identifiers = {word for tool in tools.values() for word in (tool.name, *tool.parameters) if "_" in word}
    said = {word for task in candidates(name) for turn in task.turns for word in re.findall(r"[\w.~/]+", turn.user)}
    assert not identifiers & said


def test_no_template_syntax_reaches_the_text(name):
    for turn in (turn for task in candidates(name) for turn in task.turns):
        assert not re.search(r"[{}\[\]|]|  | [,?](\s|$)| \.(\s|$)|\bNone\b", turn.user), turn.user
        assert not re.search(r"[{}]", turn.reply), turn.reply


def test_whatever_can_be_left_out_can_be_asked_for(name):
    for request in (request for requests in CATALOG[name].requests.values() for request in requests):
        for parameter, block in request.gaps.items():
            kind = request.parameter_kinds[parameter]
            assert kind.question and kind.called, (request.tool.name, parameter)
            assert all(parameter not in template.slots for template in grammar.templates(block))


def test_odd_arguments_never_crash_a_tool_and_a_refusal_changes_nothing(name):
    rng = Random(name)
    for task in candidates(name)[:120]:
        env = Environment.start(task, CATALOG)
        for call in task.calls():
            for parameter in env.tools[call.name].parameters:
                for value in rng.sample(ODD, 4):
                    after, _, refused = env.after(call.name, call.arguments | {parameter: value})
                    assert not refused or after.states == env.states, (call.name, parameter, value)
                    CATALOG[name].state.model_validate_json(after.states[name].model_dump_json())
            before = env.dump(name)
            env.call(call.name, call.arguments)
            assert call.effect != "read" or env.dump(name) == before, call.name
