"""The RL environment, which must pay what the scorer says and never hand out a test task."""

import re
import subprocess
import sys
from copy import copy
from importlib.util import find_spec
from pathlib import Path

import pytest

import turnsmith
from turnsmith import Config, TurnsmithError
from turnsmith.evaluator.episode import as_tool_call
from turnsmith.generators.categories import CATEGORIES
from turnsmith.training.rollouts import starts

BASE = Config(seed=2, domains=("tickets",), categories=("base",))


def recite(env, silent=()):
    """The steps of the reference, which only says "Done!" in some turns."""
    steps = []
    for number, turn in enumerate(env.task.turns):
        calls = [as_tool_call(call.name, call.arguments) for call in turn.calls if call.actor == "assistant"]
        steps += [env.step({"tool_calls": calls})] if calls and number not in silent else []
        steps.append(env.step("Done!" if number in silent else turn.reply))
    return steps


@pytest.mark.parametrize("category", CATEGORIES)
def test_the_reference_earns_every_reward_and_silence_no_task(category):
    env = turnsmith.environment(Config(seed=2, categories=(category,), context_tokens=4000))
    for index in range(4):
        first = env.reset()
        *steps, last = recite(env)
        assert sum(step.reward for step in (*steps, last)) == (1 if env.task.has_faults else len(env.task.turns))
        assert last.task_reward == 1 and not any(step.done for step in steps)
        assert env.reset(index) == first and len(first.messages) == 2
        while not (step := env.step("")).done:
            pass
        assert step.task_reward == 0


def test_one_bad_turn_costs_its_own_reward_and_the_tasks():
    env = turnsmith.environment(BASE)
    for _ in range(10):
        env.reset()
        last = len(env.task.turns) - 1
        ended = [step for step in recite(env, silent=[last]) if step.verdict]
        assert [step.reward for step in ended] == [1] * last + [0]
        assert ended[-1].task_reward == 0 and ended[-1].verdict.reasons


def test_fresh_tasks_differ_from_each_other_and_from_a_dataset_of_the_same_seed(tmp_path):
    made = turnsmith.load(turnsmith.generate(tmp_path / "set", BASE.model_copy(update={"count": 20})).path)
    env = turnsmith.environment(BASE)
    fresh = [env.tasks(index) for index in (*range(20), 10**9)]
    assert len({tuple(turn.user for turn in task.turns) for task in (*made, *fresh)}) == 41
    assert all(report.ok for report in turnsmith.validate(fresh))
    assert turnsmith.environment(BASE).tasks(7) == fresh[7]


def test_a_dataset_gives_its_train_tasks_round_and_round(tmp_path):
    made = turnsmith.generate(tmp_path / "set", BASE.model_copy(update={"count": 10})).path
    env, train = turnsmith.environment(made), list(turnsmith.load(made).tasks("train"))
    assert [env.tasks(index) for index in range(16)] == train * 2


def test_a_task_begins_again_where_its_tools_change():
    env = turnsmith.environment(Config(seed=2, domains=("tickets",), categories=("missing_functions",)))
    begin = starts(env)
    assert next(begin) == "0/0"
    index, turn = map(int, next(begin).split("/"))
    early, late = env.reset(0), copy(env).reset(index, turn=turn)
    assert index == 0 and len(late.tools) == len(early.tools) + 1
    assert late.messages[-1]["content"] == env.task.turns[turn].user
    assert recite(env)[-1].task_reward == 1  # the copy left this episode alone


def test_the_step_limit_does_not_cut_the_references_turns_short():
    env = turnsmith.environment(BASE, max_steps=2)
    index = next(n for n in range(50) if len(env.tasks(n).turns) > 1 and len(env.tasks(n).turns[0].calls) > 2)
    assert env.reset(index, turn=1).messages[-1]["content"] == env.task.turns[1].user


def test_limits_and_misuse():
    env = turnsmith.environment(BASE, max_steps=2)
    with pytest.raises(TurnsmithError, match="No episode has begun"):
        env.step("Hello")
    env.reset()
    with pytest.raises(TurnsmithError, match="returned a list"):
        env.step([])
    broken = {"tool_calls": [as_tool_call("nothing", "{")]}
    assert not env.step(broken).done
    assert ((step := env.step(broken)).task_reward, step.verdict.failure) == (0, "step_limit")
    with pytest.raises(TurnsmithError, match="is over"):
        env.step("Hello")
    env.reset()
    assert env.cut_off().task_reward == 0
    with pytest.raises(TurnsmithError, match="cannot begin at turn 50"):
        env.reset(turn=50)
    with pytest.raises(TurnsmithError, match="Unknown domain"):
        turnsmith.environment(Config(domains=("nope",)))


@pytest.mark.parametrize(
    ("module", "library", "extra"), [("grpo", "trl", "train"), ("inspect_task", "inspect_ai", "inspect")]
)
def test_a_missing_extra_is_named(module, library, extra):
    if find_spec(library):
        pytest.skip(f"{library} is installed")
    run = subprocess.run([sys.executable, "-c", f"import turnsmith.training.{module}"], capture_output=True, text=True)
    assert f"pip install '.[{extra}]'" in run.stderr


def test_the_example_in_the_docs_runs(capsys):
    page = (Path(__file__).parent.parent / "docs" / "training.md").read_text(encoding="utf-8")
    exec(re.search(r"## The RL environment\s+```python\n(.*?)```", page, re.S)[1], {})
    assert capsys.readouterr().out.endswith("]\n0.0\n")


def test_it_never_hands_out_what_is_held_out():
    env = turnsmith.environment(BASE.model_copy(update={"hold_out": ("create_ticket",)}))
    for _ in range(40):
        offered = [tool["function"]["name"] for tool in env.reset().tools]
        assert "list_tickets" in offered and "create_ticket" not in (*offered, *env.task.shape)
