"""Naming the kind of mistake behind a turn that ended in the wrong state or with the wrong answer."""

from turnsmith.core.environment import Environment
from turnsmith.core.task import Call, Task
from turnsmith.evaluator.matching import acts, unmatched
from turnsmith.evaluator.verdict import Failure, Outcome, TurnScore


def diagnose(task: Task, first: int, scores: list[TurnScore], env: Environment, state_is_wrong: bool) -> Failure:
    """The first kind that fits the turns from `first` to the last one scored."""
    made = [outcome for turn in scores[first:] for outcome in turn.calls]
    expected = [call for turn in task.turns[first : len(scores)] for call in turn.calls]
    extra, missed = unmatched(made, [call for call in expected if not call.refused], env)
    if state_is_wrong:
        due = [call for call in missed if call.effect != "read"]
        extra = [outcome for outcome in extra if acts(outcome, env)]
    else:
        goals = [goal.call for turn in task.turns[first : len(scores)] for goal in turn.goals or ()]
        due = [call for call in missed if call.effect == "read" and (call.id in goals or not goals)]
        if not due:
            return "wrong_answer"
        extra = [outcome for outcome in extra if not acts(outcome, env)]

    used = {outcome.name for turn in scores for outcome in turn.calls}
    for outcome in extra:
        if call := next((call for call in due if call.name == outcome.name), None):
            return "premature_call" if _too_soon(task, outcome, call, used, env) else "wrong_argument"
    extra = [outcome for outcome in extra if not outcome.refused]
    if not state_is_wrong:
        return "wrong_tool" if extra else "missed_step"
    extra = [outcome for outcome in extra if env.tools[outcome.name].effect == "write"]
    later = [call for turn in task.turns[len(scores) :] for call in turn.calls]
    if len(unmatched(extra, later, env)[0]) < len(extra):
        return "premature_call"
    if extra:
        return "wrong_tool" if due else "harmful_write"
    return "missed_step"


def _too_soon(task: Task, outcome: Outcome, call: Call, used: set[str], env: Environment) -> bool:
    """Whether the right tool was called before its condition was met, or with a value that was never looked up."""
    if outcome.refused and any(outcome.result["error"] == need.rule for need in env.tools[call.name].needs):
        return True
    arguments = outcome.arguments if isinstance(outcome.arguments, dict) else {}
    wrong = [
        s.call for name, s in (call.sources or {}).items() if s.call and arguments.get(name) != call.arguments[name]
    ]
    return any(lookup.id in wrong and lookup.name not in used for lookup in task.calls())
