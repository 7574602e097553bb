"""The checks that take another form for a task composed of faults, whose meaning is its intent and those faults."""

from collections.abc import Callable, Iterator
from typing import Any

from turnsmith.core.domain import Domain
from turnsmith.core.environment import Environment
from turnsmith.core.reading import has_words, mentions
from turnsmith.core.shape import leaves
from turnsmith.core.spelling import plain
from turnsmith.core.task import Scenario
from turnsmith.validators.replay import Finding, Replay


def grounded(replay: Replay) -> Iterator[Finding]:
    """The agent's arguments come from the customer or from its own results, and the customer acts only when asked."""
    turns, results = replay.task.turns, list[Any]()
    for moment in replay.moments:
        call = moment.call
        if call.actor == "user":
            label = moment.tool.label if moment.tool else ""
            if not (moment.turn and label and label in turns[moment.turn - 1].reply):
                yield moment.turn, f"the customer is not asked to use {call.name}"
            if plain(moment.result) not in turns[moment.turn].user:
                yield moment.turn, f"the customer does not report what {call.name} shows"
            continue
        for name, value in leaves(call.arguments):
            said = (mentions(turn.user, value) for turn in turns[: moment.turn + 1])
            if not any(said) and not any(value == seen or _within(seen, value) for _, seen in leaves(results)):
                yield moment.turn, f"{call.name}.{name}: {value!r} is in no message or result"
        results.append(moment.result)


def unambiguous(replay: Replay) -> Iterator[Finding]:
    """The faults that the scenario lists are there, and no others."""
    domain, scenario = _meaning(replay)
    state = replay.start.states[domain.name]
    groups = {domain.faults[name].group for name in scenario.faults}
    for name, fault in domain.faults.items():
        if name in scenario.faults and fault.fixed(state):
            yield None, f"the fault {name!r} is listed but absent"
        elif fault.group not in groups and not fault.fixed(state):
            yield None, f"the fault {name!r} is there but not listed"


def minimal(replay: Replay) -> Iterator[Finding]:
    """Each write is needed for the repair, and each other call is one that the guide demands."""
    domain, scenario = _meaning(replay)
    faults = [domain.faults[name] for name in scenario.faults]
    actions = [*domain.intents[scenario.intent].opening, *(a for f in faults for a in (*f.diagnosis, *f.fix))]
    demanded = {action if isinstance(action, str) else action[0] for action in actions}
    changing = [moment for moment in replay.moments if moment.call.effect != "read"]
    for moment in replay.moments:
        needless = moment.call.name not in demanded
        if moment.call.effect == "write":
            env = moment.before.copy()
            later = (other.call for other in changing if other.position > moment.position)
            needless = not any(env.call(call.name, call.arguments)[1] for call in later) and _repaired(replay, env)
        if needless:
            yield moment.turn, f"nothing is lost without {moment.call.name}"


def non_trivial(replay: Replay) -> Iterator[Finding]:
    """The complaint stands until the last fix, and is gone after it."""
    domain, scenario = _meaning(replay)
    writes = [moment for moment in replay.moments if moment.call.effect == "write"]
    for moment in writes:
        if domain.intents[scenario.intent].solved(moment.before.states[domain.name]):
            yield moment.turn, f"the problem is solved before {moment.call.name}"
            break
    if not writes or not _repaired(replay, replay.moments[-1].after):
        yield None, "the calls do not solve the problem"


def _meaning(replay: Replay) -> tuple[Domain[Any], Scenario]:
    if replay.task.scenario is None:
        raise ValueError("there is no scenario")
    return replay.start.domains[replay.task.domains[0]], replay.task.scenario


def _repaired(replay: Replay, env: Environment) -> bool:
    return not env.unrepaired(_meaning(replay)[1])


def _within(seen: Any, value: Any) -> bool:
    return isinstance(seen, str) and isinstance(value, str) and has_words(seen, value)


CHECKS: dict[str, Callable[[Replay], Iterator[Finding]]] = {
    check.__name__: check for check in (grounded, unambiguous, minimal, non_trivial)
}
