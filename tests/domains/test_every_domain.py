"""What must hold of every built-in domain."""

import json
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.domains.invariants import INVARIANTS
from turnsmith.api_codebase import BUILT_IN, Catalog
from turnsmith.core import grammar
from turnsmith.core.config import Config
from turnsmith.core.environment import Environment
from turnsmith.core.shape import leaves
from turnsmith.generators.categories import CATEGORIES
from turnsmith.generators.plan import Unfit
from turnsmith.generators.sampler import Sampler
from turnsmith.validators import check_task

CATALOG = Catalog()
ODD = [0, -1, 1e308, 10**30, 0.1, "", " ", "..", "/", "é\n", "x" * 300, [], [0], [1e308, 1e308], [""], None, True, {}]
SEQUENCES = 20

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


def random_call(rng, env, own, known, seen):
    """A call that fits the starting state or another, with some arguments taken from what has been seen, or odd."""
    tool = env.tools[rng.choice(own).name if rng.random() < 0.3 else rng.choice(list(env.tools))]
    fitting = [call.arguments for call in own if call.name == tool.name]
    arguments = dict(rng.choice(fitting or known[tool.name] or [{}]))
    for name, parameter in tool.parameters.items():
        alike = (field for field in seen if parameter.kind and tool.field_kind(field) is parameter.kind)
        held = seen.get(name) or [value for field in alike for value in seen[field]]
        if (luck := rng.random()) < 0.08:
            arguments[name] = rng.choice(ODD)
        elif held and luck < (0.3 if fitting else 0.8):
            arguments[name] = rng.choice(held)
    return tool, arguments


def test_its_invariants_survive_any_sequence_of_calls(name):
    rng, domain, known, accepted = Random(name), CATALOG[name], defaultdict(list), set()
    for call in (call for task in candidates(name) for call in task.calls()):
        known[call.name].append(call.arguments)
    refusals = 0
    for task in [task for task in candidates(name) if any(task.calls())][:SEQUENCES]:
        env, seen, own = Environment.start(task, CATALOG), defaultdict(list), list(task.calls())
        before, script = env.dump(name), list(own)
        for field, value in leaves(before):
            seen[field].append(value)
        for _ in range(60):
            tool, arguments = random_call(rng, env, own, known, seen)
            if script and rng.random() < 0.2:  # the task's own route leads to states that chance seldom finds
                tool, arguments = env.tools[script[0].name], script.pop(0).arguments
            # A state that was saved and loaded again must go on just as the live one does.
            twin = Environment.of([domain], {name: domain.load(json.loads(json.dumps(before, allow_nan=False)))})
            old = domain.copy(twin.states[name])
            assert old == env.states[name]
            result, refused = env.call(tool.name, arguments)
            assert twin.call(tool.name, arguments) == (result, refused) and twin.states == env.states
            after = env.dump(name)
            assert after == before or not (refused or tool.effect == "read"), (tool.name, arguments)
            if not refused:
                INVARIANTS[name](old, env.states[name], tool.name, arguments, result)
                accepted.add(tool.name)
                for field, value in leaves(result):
                    seen[field].append(value)
            before, refusals = after, refusals + refused
    assert len(accepted) >= 0.9 * len(domain.tools) and refusals > SEQUENCES
