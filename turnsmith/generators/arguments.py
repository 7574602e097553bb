"""Choosing the value of one argument, and where the assistant is to get it from."""

from datetime import date
from typing import Any

from pydantic_core import to_jsonable_python

from turnsmith.core import grammar
from turnsmith.core.descriptions import reveals
from turnsmith.core.draw import Draw
from turnsmith.core.kinds import Day, Entity, Find, Kind, Shared
from turnsmith.core.shape import leaves, values_at
from turnsmith.core.task import Call, Query, Source
from turnsmith.core.tool import Parameter, Tool
from turnsmith.generators.mentions import describe, mention, state
from turnsmith.generators.plan import Step, Unfit
from turnsmith.generators.sense import follows
from turnsmith.generators.trail import Trail

Bound = tuple[Any, Source]
MOST_NUMBERS = 8


def choose(trail: Trail, step: Step, draw: Draw[Any], parameter: Parameter, *, lookups: bool = True) -> Bound:
    """A value for a parameter that the user has to convey."""
    kind = step.request.parameter_kinds[parameter.name]
    if isinstance(kind, Shared):
        return _shared(trail, step, draw, parameter, kind)
    if isinstance(kind, Entity) and not parameter.is_list:
        return _entity(trail, step, draw, parameter.name, kind)
    recalls = draw.rng.random() < (0.7 if step.link == "follow" else 0.4) or _must_follow(trail, step, parameter.name)
    if kind.recalled and recalls and not parameter.is_list and (bound := _recalled(trail, step, kind, kind.recalled)):
        return bound
    if lookups and kind.found and not isinstance(kind, Entity) and draw.rng.random() < 0.5:
        find = draw.rng.choice(kind.found)
        if not find.when or find.when(draw):
            return _looked_up(trail, step, draw, parameter, find)
    value = invent(step, draw, parameter)
    return value, state(draw, kind, value)


def invent(step: Step, draw: Draw[Any], parameter: Parameter) -> Any:
    """A plausible value, with no regard to what has been said."""
    kind = step.request.parameter_kinds[parameter.name]
    if drawer := step.request.draw.get(parameter.name) or kind.draw:
        value = drawer(draw)
        if value is None:
            raise Unfit
        return [value] if parameter.is_list and not isinstance(value, list) else value
    if not isinstance(kind, Entity):
        raise Unfit
    keys = _candidates(step, draw, parameter.name, kind, step.after.index(kind))
    return draw.rng.sample(keys, min(len(keys), draw.rng.randint(2, 4))) if parameter.is_list else draw.rng.choice(keys)


def choose_every(trail: Trail, step: Step, draw: Draw[Any], name: str) -> Bound:
    """The first of the records that some words mean all of. The others are left in `step.rest`."""
    kind = step.request.parameter_kinds[name]
    if not isinstance(kind, Entity):
        raise Unfit
    index = step.after.index(kind)
    keys = _candidates(step, draw, name, kind, index)
    key = draw.rng.choice(keys)
    source = describe(trail, step, draw, kind, index[key], [step.request.every[name]], every=True)
    if not source or any(other not in keys for other in step.rest):
        raise Unfit
    return key, source


def convey(trail: Trail, step: Step, draw: Draw[Any], name: str, value: Any) -> Source:
    """A source for a value that is already settled."""
    kind = step.request.parameter_kinds[name]
    if not isinstance(kind, Entity):
        return state(draw, kind, value)
    index = step.after.index(kind)
    if value not in index:
        raise Unfit
    return mention(trail, step, draw, kind, index, value)


def consult(trail: Trail, step: Step, tool: Tool, feeds: dict[str, str]) -> Call:
    """A read whose arguments are those of the request. It is not made again if its result stands."""
    named = {name: feeds.get(name, name) for name in tool.parameters if feeds.get(name, name) in step.arguments}
    arguments = {name: step.arguments[own] for name, own in named.items()}
    trail.meet_needs(step, tool)
    result, refused = trail.peek(step, tool, arguments)
    if refused:
        raise Unfit
    sources = {name: step.sources[own] for name, own in named.items()}
    return trail.earlier(step, tool, arguments, result) or trail.record(step, tool, arguments, sources, result, False)


def _must_follow(trail: Trail, step: Step, name: str) -> bool:
    """Whether this parameter is the last chance for a follow-up to take up something of the last goal's."""
    if step.link != "follow" or follows(trail, step):
        return False
    others = (
        kind for other, kind in step.request.parameter_kinds.items() if other != name and other not in step.sources
    )
    return not any(kind in trail.focus.last for kind in others)


def _candidates(step: Step, draw: Draw[Any], name: str, kind: Entity, index: dict[Any, Any]) -> list[Any]:
    fits = step.request.only.get(name)
    taken = [value for other, value in step.arguments.items() if step.request.parameter_kinds[other] is kind]
    keys = [key for key, record in index.items() if key not in taken and (not fits or fits(draw, record))]
    if not keys:
        raise Unfit
    return keys


def _entity(trail: Trail, step: Step, draw: Draw[Any], name: str, kind: Entity) -> Bound:
    index, rng = step.after.index(kind), draw.rng
    drawer = step.request.draw.get(name)
    keys = [drawer(draw)] if drawer else _candidates(step, draw, name, kind, index)
    if _must_follow(trail, step, name):
        keys = [key for key in keys if key in trail.focus.last.get(kind, ())]
    if not keys or keys[0] not in index:
        raise Unfit
    if trail.haystack and not trail.needle and (finds := [f for f in kind.found if f.tool == trail.haystack]):
        likely = [key for key in keys if key in trail.findable] if trail.findable else keys
        for key in rng.sample(likely, min(len(likely), 3)):
            if source := describe(trail, step, draw, kind, index[key], finds):
                return key, source

    recent = [key for key in trail.focus.recent(kind, None) if key in keys]
    if step.link in ("again", "parallel", "fallback") and not drawer:
        touched = trail.focus.ever(kind, keys)
        keys = [key for key in keys if key not in touched]
    elif recent and (step.link == "follow" or rng.random() < 0.7):
        keys = recent
    elif (touched := [key for key in trail.focus.ever(kind, None) if key in keys]) and rng.random() < 0.5:
        keys = touched
    if not keys:
        raise Unfit
    key = rng.choice(keys)
    if trail.focus.near(kind, index) == [key]:
        step.unsaid.add(name)
    return key, mention(trail, step, draw, kind, index, key)


def _recalled(trail: Trail, step: Step, kind: Kind, words: str) -> Bound | None:
    alive = step.after.index(kind) if isinstance(kind, Entity) else None
    values = trail.focus.recent(kind, alive)
    # A number in a result that the user was never told is not theirs to refer to.
    told = alive is not None or trail.heard.issuperset(values)
    if len(values) != 1 or not told or (alive is not None and values[0] not in alive):
        return None
    # "That price" was the price of something: it does not carry over to a different thing of the same kind.
    goal = trail.focus.subjects[kind][-1].goal
    for name, value in step.arguments.items():
        other = step.request.parameter_kinds[name]
        then = [v for subjects in trail.focus.subjects.get(other, ()) if subjects.goal == goal for v in subjects.values]
        if (other is kind and value == values[0]) or (isinstance(other, Entity) and then and value not in then):
            return None
    return values[0], Source(type="recalled", words=grammar.phrase(words, trail.scene.rng))


def _looked_up(trail: Trail, step: Step, draw: Draw[Any], parameter: Parameter, find: Find) -> Bound:
    call = consult(trail, step, step.after.tools[find.tool], dict(find.args or {}))
    values = values_at(call.result, find.field or "")
    if not (2 <= len(values) <= MOST_NUMBERS if parameter.is_list else len(values) == 1):
        raise Unfit
    source = Source(type="lookup", words=grammar.phrase(find.words, draw.rng), call=call.id, field=find.field)
    cited = [other.call for other in step.sources.values()]
    if call.arguments and step.calls[-1:] == [call] and call.id not in cited:
        made = (*trail.calls, *step.calls[:-1])
        if shown := next((c for c in made if reveals(c.result, source, call.arguments, values[0])), None):
            step.calls.pop()
            source.call, source.query = shown.id, Query(name=call.name, arguments=call.arguments)
    return values if parameter.is_list else values[0], source


def _shared(trail: Trail, step: Step, draw: Draw[Any], parameter: Parameter, kind: Shared) -> Bound:
    shares = [share for domain in step.after.domains.values() for share in domain.shares if share.shared is kind]
    # After one sum, "that price" in a second could mean the price or the result.
    if any(earlier.request.bridges and not earlier.request.uses for earlier in trail.this_exchange()):
        raise Unfit
    draw.rng.shuffle(shares)
    for share in shares:
        if isinstance(share.source, Find):
            continue
        if kind.many:
            values = trail.focus.ever(share.source, None)
            told = [fact.value for earlier in trail.steps for fact in earlier.facts]
            fresh = trail.focus.recent(share.source, None)
            if 2 <= len(values) <= MOST_NUMBERS and fresh and all(value in told for value in values):
                return values, Source(type="recalled", words=grammar.phrase(share.words, draw.rng))
        elif bound := _recalled(trail, step, share.source, share.words):
            return str(bound[0]) if isinstance(share.source, Entity) else bound[0], bound[1]
    # Working on something that has not come up yet is a change of subject, which people make less often.
    for share in shares if draw.rng.random() < 0.15 else ():
        if isinstance(find := share.source, Find):
            owner = Draw.within(draw, step.after.states[step.after.tools[find.tool].domain], trail.done, {})
            if not find.when or find.when(owner):
                return _looked_up(trail, step, draw, parameter, find)
    raise Unfit


def bind(step: Step, draw: Draw[Any], name: str, value: Any, source: Source) -> None:
    """Settle an argument."""
    kind = step.request.parameter_kinds[name]
    # A date that comes from an earlier call is text, and drawers expect a date however it was found.
    draw.args[name] = date.fromisoformat(value) if isinstance(kind, Day) and isinstance(value, str) else value
    step.arguments[name] = as_json = to_jsonable_python(value)
    step.sources[name] = source
    if isinstance(kind, Entity) and not isinstance(value, list):
        draw.records[name] = step.records[name] = step.after.index(kind).get(value)
    if source.type == "stated":
        step.known += [leaf for _, leaf in leaves(as_json)]
