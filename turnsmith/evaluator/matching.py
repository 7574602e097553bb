"""Pairing the agent's calls with the reference's, one to one, as ToolTalk does. No score depends on it."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from turnsmith.core.changes import same_arguments
from turnsmith.core.environment import Environment
from turnsmith.core.task import Call, Task
from turnsmith.evaluator.verdict import Matches, Outcome, TurnScore


def unmatched(made: Sequence[Outcome], expected: Sequence[Call], env: Environment) -> tuple[list[Outcome], list[Call]]:
    """The calls on each side that have no partner. Reads match by their results too."""
    extra, missed = [], list(expected)
    for outcome in made:
        position = next(
            (n for n, call in enumerate(missed) if call.name == outcome.name and _match(outcome, call, env)), None
        )
        if position is None:
            extra.append(outcome)
        else:
            del missed[position]
    return extra, missed


def count_matches(task: Task, turns: list[TurnScore], env: Environment) -> Matches:
    """The counts over a whole conversation."""
    made, expected = [outcome for turn in turns for outcome in turn.calls], list(task.calls())
    extra, _ = unmatched(made, expected, env)
    return Matches(
        reference=len(expected),
        predicted=len(made),
        matched=len(made) - len(extra),
        actions=sum(acts(outcome, env) for outcome in made),
        incorrect_actions=sum(acts(outcome, env) and not outcome.refused for outcome in extra),
    )


def acts(call: Outcome | Call, env: Environment) -> bool:
    """Whether a call is to a tool that can change something."""
    return call.name in env.tools and env.tools[call.name].effect != "read"


def _match(outcome: Outcome, call: Call, env: Environment) -> bool:
    if outcome.refused != call.refused or not isinstance(outcome.arguments, dict):
        return False
    if outcome.arguments == call.arguments or (call.effect == "read" and outcome.result == call.result):
        return True
    parameters = env.tools[call.name].parameters.values()
    defaults: dict[str, Any] = to_jsonable_python({p.name: p.default for p in parameters if not p.required})
    return same_arguments(defaults | outcome.arguments, defaults | call.arguments)
