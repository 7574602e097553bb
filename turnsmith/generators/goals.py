"""Turning one request into a step: draw its arguments, run it, and keep it only if a person would ask it."""

from functools import cache
from typing import Any

from turnsmith.core import grammar
from turnsmith.core.draw import Draw
from turnsmith.core.kinds import Entity
from turnsmith.core.request import Request
from turnsmith.core.task import Source
from turnsmith.generators import facts, governance, provisos, sense
from turnsmith.generators.arguments import bind, choose, choose_every, convey, invent
from turnsmith.generators.mentions import state
from turnsmith.generators.plan import Link, Step, Unfit
from turnsmith.generators.replies import tell
from turnsmith.generators.trail import Trail

PROVISO_SHARE = 0.3
SLIP_SHARE = 0.08
SECOND_THOUGHT_SHARE = 0.35


def plan_goal(
    trail: Trail,
    request: Request[Any],
    link: Link,
    *,
    refused: bool = False,
    plainly: bool = False,
    every: bool = False,
) -> Step:
    """Plan one goal, or raise `Unfit`. The trail is not changed.

    With `refused`, the user asks for the first choice of the request's fallback, which the tool turns down.
    With `plainly`, the user states every value, and the goal must take one call.
    With `every`, they ask for all the records that fit a description, and this is the first.
    """
    tool, rng = request.tool, trail.scene.rng
    step = Step(request, link, trail.focus.exchange, trail.env, trail.env)
    repeats = link in ("again", "fallback", "every")
    if link == "parallel" and request.when and not request.when(trail.draw(step, tool)):
        raise Unfit
    note = _note(trail, request.uses) if request.uses and not repeats else ""
    trail.meet_needs(step, tool)
    if plainly and step.calls:
        raise Unfit
    draw = trail.draw(step, tool)
    draw.note = note

    test = (
        rng.choice(request.ifs)
        if request.ifs and not (repeats or refused or plainly) and rng.random() < PROVISO_SHARE
        else None
    )
    goes_ahead = not test or bool(step.calls) or rng.random() < 0.6
    rules = governance.rules_on(step)
    decided = governance.decided(request, rules) if rules else {}
    for name in _repeat(trail, step, draw) if repeats else _open(step, draw, refused):
        if name in decided:
            continue
        if every and name in request.every:
            bind(step, draw, name, *choose_every(trail, step, draw, name))
        elif refused and request.fallback and name == request.fallback.parameter:
            if (value := request.fallback.refused(draw)) is None:
                raise Unfit
            bind(step, draw, name, value, convey(trail, step, draw, name, value))
        elif plainly:
            kind, value = request.parameter_kinds[name], invent(step, draw, tool.parameters[name])
            if isinstance(kind, Entity) and kind.known < Entity.known:
                raise Unfit  # hardly anybody knows such a key by heart
            bind(step, draw, name, value, state(draw, kind, value))
        else:
            bind(step, draw, name, *choose(trail, step, draw, tool.parameters[name], lookups=goes_ahead))
    if link == "follow" and not sense.follows(trail, step):
        raise Unfit
    if request.keep and not refused and not request.keep(draw):
        raise Unfit
    if not (repeats or wordable(request.asks, step)):
        raise Unfit

    if rules:
        governance.apply(trail, step, draw, rules)
    step.arguments = {name: step.arguments[name] for name in tool.parameters if name in step.arguments}
    if test:
        provisos.attach(trail, step, test, goes_ahead)
    step.ready = step.after
    if goes_ahead:
        step.call = trail.run(step, tool, step.arguments, step.sources)
        idle = (
            tool.effect != "read" and not refused and step.after.states[tool.domain] == step.ready.states[tool.domain]
        )
        if step.call.refused != refused or idle:
            raise Unfit
        if step.declined:
            step.after, step.calls.pop().id = step.ready, f"x{len(trail.steps)}"
        elif not refused:
            step.facts = facts.asked(trail, step)
    sense.check(trail, step)
    if tool.consent:
        if governance.depends_on_order(trail, step):
            raise Unfit
        if not (step.declined or repeats or every) and rng.random() < SECOND_THOUGHT_SHARE:
            step.first_thought = governance.first_thought(trail, step, draw)
    elif not (repeats or refused or test or plainly) and rng.random() < SLIP_SHARE:
        step.slip = _slip(trail, step, draw)
    return step


def wordable(block: str, step: Step, without: str = "") -> list[grammar.Template]:
    """The templates that have a slot for all that must be said, and for nothing that cannot be."""
    sayable = frozenset(name for name, source in step.sources.items() if source.words and name != without)
    return _fitting(block, sayable - step.unsaid, sayable)


@cache
def _fitting(block: str, needed: frozenset[str], sayable: frozenset[str]) -> list[grammar.Template]:
    return [template for template in grammar.templates(block) if needed <= template.slots <= sayable]


def _open(step: Step, draw: Draw[Any], refused: bool) -> list[str]:
    """Settle what the request fixes. Returns the parameters still to be chosen, in order."""
    request = step.request
    for name, value in request.fixed.items():
        bind(step, draw, name, value, Source(type="stated", implied=True))
    spoken = draw.rng.choice(_optional_sets(request))
    names = [n for n, p in request.tool.parameters.items() if n not in request.fixed and (p.required or n in spoken)]
    if refused and request.fallback:
        names = [*(name for name in names if name != request.fallback.parameter), request.fallback.parameter]
    return names


def _repeat(trail: Trail, step: Step, draw: Draw[Any]) -> list[str]:
    """Carry over the last goal's arguments but for those that the short form names. Returns those."""
    last, request = trail.steps[-1], step.request
    if step.link == "every":
        step.rest, step.unsaid = last.rest[1:], last.unsaid
        for name, value in request.tool.parse(last.arguments).items():
            if last.sources[name].type != "policy":
                bind(step, draw, name, last.rest[0] if last.sources[name].every else value, last.sources[name])
        return []
    block = request.fallback.asks if step.link == "fallback" and request.fallback else request.again
    varied = draw.rng.choice(grammar.templates(block)).slots
    parsed = request.tool.parse(last.arguments)
    for name, source in last.sources.items():
        if name in varied:
            continue
        # "The same for Corvane" after "at the current price" could mean either price.
        if step.link == "again" and source.call and not isinstance(request.parameter_kinds[name], Entity):
            raise Unfit
        bind(step, draw, name, parsed[name], Source(type="recalled"))
    return [name for name in request.tool.parameters if name in varied]


@cache
def _optional_sets(request: Request[Any]) -> list[frozenset[str]]:
    optional = {name for name, parameter in request.tool.parameters.items() if not parameter.required}
    return [template.slots & optional for template in grammar.templates(request.asks)]


def _note(trail: Trail, channel: str) -> str:
    """What the user would write about the latest thing worth writing about, if they have not yet."""
    for earlier in reversed(trail.steps):
        if earlier.request.uses or earlier.exchange < trail.focus.exchange - 2:
            break
        if earlier.exchange == trail.focus.exchange:
            raise Unfit  # the user has not heard how it went
        if channel in earlier.request.notes and earlier.happened:
            return tell(trail.scene, earlier, earlier.request.notes[channel]).replace('"', "'")
        if earlier.call.effect == "write":
            break  # older news may no longer be true
    raise Unfit


def _slip(trail: Trail, step: Step, draw: Draw[Any]) -> tuple[str, str] | None:
    numbers = [
        n for n, s in step.sources.items() if s.type == "stated" and s.words and type(step.arguments[n]) in (int, float)
    ]
    if not numbers:
        return None
    name = draw.rng.choice(numbers)
    kind = step.request.parameter_kinds[name]
    wrong = invent(step, draw, step.request.tool.parameters[name])
    taken = {*trail.heard, *step.known, *(fact.value for fact in step.facts if not fact.long)}
    return None if isinstance(kind, Entity) or wrong in taken else (name, state(draw, kind, wrong).words)
