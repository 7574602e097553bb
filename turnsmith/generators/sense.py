"""The rules of thumb that keep a conversation from saying what no person would."""

from typing import Any

from turnsmith.core.kinds import Entity
from turnsmith.core.shape import leaves
from turnsmith.generators.facts import given_away
from turnsmith.generators.plan import Step, Unfit
from turnsmith.generators.trail import Trail


def check(trail: Trail, step: Step) -> None:
    """Raise `Unfit` if a step that has run is pointless or muddled. Marks one that undoes another as such."""
    dismissed = [thing for earlier in trail.steps if earlier.request.dismisses for thing in _things(earlier)[:1]]
    if _repeats(trail, step) or _muddles(trail, step) or any(thing in dismissed for thing in _things(step)):
        raise Unfit
    if undone := next((earlier for earlier in reversed(trail.steps) if _reverses(step, earlier)), None):
        if undone.exchange == step.exchange or any(earlier.link == "reverse" for earlier in trail.steps):
            raise Unfit
        if step.link in ("again", "fallback") or trail.this_exchange():
            raise Unfit
        step.link = "reverse"


def _things(step: Step) -> list[Any]:
    kinds = step.request.parameter_kinds
    return [value for name, value in step.arguments.items() if isinstance(kinds[name], Entity)]


def follows(trail: Trail, step: Step) -> bool:
    """Whether the arguments so far take up a subject of the last goal, or the tool needs a condition that it gave."""
    kinds, subjects = step.request.parameter_kinds, trail.focus.last
    for name, value in step.arguments.items():
        if value in subjects.get(kinds[name], ()) and (name in step.records or step.sources[name].type != "stated"):
            return True
    return any(condition in step.request.tool.needs for condition in trail.steps[-1].request.tool.gives)


def _repeats(trail: Trail, step: Step) -> bool:
    for earlier in trail.steps:
        if earlier.request.tool is not step.request.tool:
            continue
        same_arguments = earlier.arguments == step.arguments
        if step.call.effect == "read":
            if same_arguments and (earlier.request is step.request or earlier.request.shows):
                return True
        elif same_arguments or (step.link not in ("again", "fallback", "every") and _things(earlier) == _things(step)):
            return True
    this_turn = [call for other in (*trail.this_exchange(), step) for call in other.calls if call is not step.call]
    return any(call.name == step.call.name and call.arguments == step.call.arguments for call in this_turn)


def _muddles(trail: Trail, step: Step) -> bool:
    """Whether the step gives away the answer to an earlier question of the turn, repeats it or changes it."""
    for earlier in trail.this_exchange():
        # The end of a file and then all of it, say.
        if earlier.request.shows and step.request.shows and _things(earlier) == _things(step) != []:
            return True
        if any(given_away([fact.value, *(fact.also or ())], step.known) for fact in earlier.facts):
            return True
        changed = earlier.call.effect == "read" and step.after is not step.before
        if changed and step.after.call(earlier.call.name, earlier.call.arguments)[0] != earlier.call.result:
            return True
    return False


def _reverses(step: Step, earlier: Step) -> bool:
    if earlier.call.name not in step.request.reverses or not earlier.happened:
        return False
    things = _things(step)
    involved = [value for _, value in leaves([earlier.arguments, earlier.call.result])]
    return not things or any(thing in involved for thing in things)
