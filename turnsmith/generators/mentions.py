"""How the user points at an entity: by its key, by a description, or by referring back."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from turnsmith.core import grammar
from turnsmith.core.descriptions import look_alikes, matching, reveals, rows_in, select
from turnsmith.core.draw import Draw, Scene
from turnsmith.core.kinds import Entity, Find, Kind
from turnsmith.core.spelling import plain
from turnsmith.core.task import Query, Source
from turnsmith.generators.plan import Step, Unfit
from turnsmith.generators.trail import Trail


def state(scene: Scene, kind: Kind | None, value: Any) -> Source:
    """The user says the value."""
    if isinstance(value, list):
        words = grammar.listing([state(scene, kind, item).words for item in value])
    elif kind is None:
        words = plain(value)
    elif spellings := kind.spellings(value, scene.today):
        words = scene.rng.choice(spellings)
    else:
        raise Unfit  # an option that there are no words for
    return Source(type="stated", words=words)


def mention(trail: Trail, step: Step, draw: Draw[Any], kind: Entity, index: dict[Any, Any], key: Any) -> Source:
    """Pick a way of pointing at one record that fits it alone, making any lookup that this needs."""
    rng, focus = draw.rng, trail.focus
    if key not in index:
        raise Unfit  # a record may outlive the one that it refers to
    named = [
        subjects.exchange for subjects in focus.subjects.get(kind, ()) if subjects.central and key in subjects.values
    ]
    if focus.recent(kind, index) == [key] and (kind.in_passing or focus.subjects[kind][-1].exchange in named):
        return Source(type="recalled", words=grammar.phrase(kind.recalled, rng))
    # The user cannot know the key of something that this very turn creates.
    opening = next(iter(trail.this_exchange()), None)
    if opening and key not in opening.before.index(kind):
        raise Unfit
    a_while_ago = kind in focus.subjects and focus.subjects[kind][-1].exchange < focus.exchange - 1
    if (
        (kind.in_passing or named)
        and kind.earlier
        and a_while_ago
        and focus.ever(kind, index) == [key]
        and rng.random() < 0.6
    ):
        return Source(type="recalled", words=grammar.phrase(kind.earlier, rng))
    if rng.random() >= kind.known and (source := describe(trail, step, draw, kind, index[key], kind.found)):
        return source
    if not kind.known:
        raise Unfit
    step.known.append(key)
    return state(draw, kind, key)


def describe(
    trail: Trail, step: Step, draw: Draw[Any], kind: Entity, record: Any, finds: Sequence[Find], every: bool = False
) -> Source | None:
    """The first description, in a random order, that fits only this record; with `every`, two or three."""
    last = trail.steps[-1] if trail.steps else None
    listed = last.call.name if last and last.exchange < step.exchange and last.happened else None
    from_list, others = [f for f in finds if f.listed and f.tool == listed], [f for f in finds if not f.listed]
    for find in (*draw.rng.sample(from_list, len(from_list)), *draw.rng.sample(others, len(others))):
        if (not find.when or find.when(draw)) and (source := _describe(trail, step, draw, kind, record, find, every)):
            return source
    return None


def _same_pick(one: Source, other: Source) -> bool:
    return (one.field, one.where, one.highest, one.lowest) == (other.field, other.where, other.highest, other.lowest)


def _describe(
    trail: Trail, step: Step, draw: Draw[Any], kind: Entity, record: Any, find: Find, every: bool
) -> Source | None:
    tool, key = step.after.tools[find.tool], getattr(record, kind.key)
    template = draw.rng.choice(grammar.templates(find.words))
    if find.where and any(getattr(record, name) != value for name, value in find.where.items()):
        return None
    values = to_jsonable_python({slot: getattr(record, slot) for slot in sorted(template.slots)})
    # Nobody speaks of something they did a minute ago by its date.
    if None in values.values() or (str(draw.today) in values.values() and key not in trail.start.index(kind)):
        return None
    feeds = {} if find.listed else {name: (find.args or {}).get(name, name) for name in tool.parameters}
    feeds = {name: slot for name, slot in feeds.items() if slot in values}
    # "The task called X, in project Y": the request itself has said where to look.
    scope = [n for n, p in tool.parameters.items() if p.required and n in step.arguments and n not in feeds]
    scope = [] if find.listed else scope
    arguments = {name: step.arguments[name] for name in scope} | {name: values[slot] for name, slot in feeds.items()}
    nested = {slot: other for name, slot in feeds.items() if isinstance(other := tool.parameters[name].kind, Entity)}

    prepared = len(step.calls)
    if find.listed:
        result = trail.steps[-1].call.result
    else:
        trail.meet_needs(step, tool)
        result, _ = trail.peek(step, tool, arguments)
    rows = rows_in(result, kind.key)
    in_rows = rows[0] if rows else {}
    where = {
        slot: v for slot, v in values.items() if slot not in nested and (slot in in_rows or slot not in feeds.values())
    }
    where.update(to_jsonable_python(find.where) if find.where else ())
    source = Source(type="lookup", field=kind.key, where=where or None, highest=find.highest, lowest=find.lowest)
    chosen = select(rows, source)
    # Once the oldest order is cancelled, "my oldest order" would sound like the same request again.
    used = (other for earlier in trail.steps for other in earlier.sources.values())
    if (find.highest or find.lowest) and any(_same_pick(other, source) for other in used):
        chosen = []
    call = trail.steps[-1].call if find.listed else trail.earlier(step, tool, arguments, result)
    # Nobody asks for the cheapest of one.
    alone = (find.listed or find.highest or find.lowest) and len(matching(rows, {} if find.listed else where)) < 2
    keys = [row[kind.key] for row in chosen]
    if key not in keys or len(keys) not in ((2, 3) if every else (1,)) or (call and nested) or alone:
        if len(step.calls) > prepared:
            raise Unfit  # signing in for a lookup that is then not used would be a needless call
        return None

    if not call and not nested and not every:
        call = next((c for c in (*trail.calls, *step.calls) if reveals(c.result, source, arguments, key)), None)
        source.query = call and Query(name=tool.name, arguments=arguments)
    parts = {}
    for slot, value in values.items():
        if slot in nested:
            parts[slot] = mention(trail, step, draw, nested[slot], step.after.index(nested[slot]), value)
        else:
            slot_kind = tool.field_kind(next((name for name in feeds if feeds[name] == slot), slot))
            parts[slot] = state(draw, None if isinstance(slot_kind, Entity) else slot_kind, value)
    sources = {name: step.sources[name] for name in scope} | {name: parts[slot] for name, slot in feeds.items()}
    call = call or trail.record(step, tool, arguments, sources, result, False)

    source.call = call.id
    source.words = grammar.fill(template.expand(draw.rng), lambda slot: parts[slot].words)
    if every:
        source.type, source.every, step.rest = "described", True, [other for other in keys if other != key]
    elif len(rows) > 1:
        alike = look_alikes(rows, source, chosen[0])
        source.type, source.look_alikes = "described", len(alike)
        step.look_alikes += alike
    step.known += [*values.values(), *(find.where or {}).values()]
    return source
