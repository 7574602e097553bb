"""Each argument can be read from the user's words, an earlier result or a default, and each fact from a result."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import to_jsonable_python

from turnsmith.core import grammar
from turnsmith.core.descriptions import rows_in, select
from turnsmith.core.kinds import Kind
from turnsmith.core.reading import has_words, mentions
from turnsmith.core.shape import values_at
from turnsmith.core.task import Goal, Source
from turnsmith.validators import invented
from turnsmith.validators.referents import declared_finds, is_entity, referents, same
from turnsmith.validators.replay import Finding, Moment, Replay, Unverifiable


def check(replay: Replay) -> Iterator[Finding]:
    if not replay.has_meaning:
        yield from invented.check(replay)
        raise Unverifiable
    for moment in replay.moments:
        sources = moment.call.sources or {}
        for name in moment.call.arguments.keys() - sources.keys():
            yield moment.turn, f"{moment.call.name}.{name} has no source"
        for name, source in sources.items():
            if source.type != "default" and name not in moment.call.arguments:
                yield moment.turn, f"{moment.call.name} leaves out {name}, which the user specifies"
    for moment, name, value, source in replay.arguments:
        if fault := _argument_fault(replay, moment, name, value, source):
            yield moment.turn, f"{moment.call.name}.{name}: {fault}"
    for number, turn in enumerate(replay.task.turns):
        for goal in turn.goals or ():
            yield from ((number, fault) for fault in _goal_faults(replay, number, goal))


def reads(replay: Replay, kinds: Iterable[Kind | None], value: Any, words: str) -> bool:
    """Whether the words give the value, literally or in one of its kind's spellings."""
    if isinstance(value, list):
        return all(reads(replay, kinds, item, words) for item in value)
    # Case counts in a literal string: it may be a password or a file name.
    if value in words and has_words(words, value) if isinstance(value, str) else mentions(words, value):
        return True
    spellings = (spelling for kind in kinds if kind for spelling in kind.spellings(value, replay.start.today))
    return any(spelling in words and has_words(words, spelling) for spelling in spellings)


def _argument_fault(replay: Replay, moment: Moment, name: str, value: Any, source: Source) -> str | None:
    if source.type == "policy":
        tool = replay.start.tools[moment.call.name]
        rules = [rule for rule in replay.start.domains[tool.domain].policy if tool.name in rule.tools]
        return None if any(name in (rule.sets or ()) for rule in rules) else "no rule decides it"
    if source.type == "default":
        default = replay.start.tools[moment.call.name].parameters[name].default
        return None if value == to_jsonable_python(default) else f"{value!r} is not the default"
    if (source.words or source.type != "recalled") and not has_words(moment.words, source.words):
        return f"the user does not say {source.words!r}"
    if source.implied:
        return None if _implies(replay, moment, name, value, source.words) else f"the request does not imply {value!r}"
    if source.type == "stated":
        return (
            None
            if reads(replay, replay.kinds(moment, name), value, source.words)
            else f"the user does not state {value!r}"
        )
    if source.type != "recalled" and (fault := _lookup_fault(replay, moment, name, value, source)):
        return fault
    if any(same(value, referent) for referent in referents(replay, moment, name, source)):
        return None
    return f"{source.words or 'what goes unsaid'!r} does not lead to {value!r}"


def _implies(replay: Replay, moment: Moment, name: str, value: Any, words: str) -> bool:
    """Whether a declared request fixes the value; if the grammar wrote the words, they must be that request's."""
    tool = replay.start.tools[moment.call.name]
    return any(
        replay.task.writer != "grammar" or grammar.matches(block, words) or grammar.matches(block, f"{words}.")
        for request in replay.start.domains[tool.domain].requests[tool.name]
        if name in request.fixed and to_jsonable_python(request.fixed[name]) == value
        for block in (request.asks, *request.gaps.values())
    )


def _lookup_fault(replay: Replay, moment: Moment, name: str, value: Any, source: Source) -> str | None:
    cited = replay.by_id.get(source.call)
    if cited is None or cited.position >= moment.position or not source.field:
        return "no earlier call shows it"
    query, where = source.query or cited.call, source.where or {}
    tool, entity = replay.start.tools.get(query.name), is_entity(replay, moment, name)
    shown = (row[source.field] for row in select(rows_in(cited.result, source.field), source))
    if (entity or source.query) and value not in shown:
        return f"the result of {cited.call.name} does not show {value!r} as {source.words!r}"
    for find in declared_finds(replay, moment, name):
        meaning = find.tool, find.highest, find.lowest, find.field or source.field
        if tool and meaning == (query.name, source.highest, source.lowest, source.field):
            implied = to_jsonable_python(find.where) if find.where else {}
            # What the lookup was asked must be in the description too, or an old lookup could pass for a new one.
            own = {} if source.query else cited.call.sources or {}
            asked = {} if find.listed or not entity else query.arguments
            unread = {n: v for n, v in asked.items() if n not in own or not has_words(source.words, own[n].words)}
            unread = {n: v for n, v in unread.items() if not _scopes(replay, moment, name, n, v)}
            spoken = [(n, v) for n, v in (*where.items(), *unread.items()) if n not in implied]
            if (
                grammar.matches(find.words, source.words)
                and all(where.get(field) == wanted for field, wanted in implied.items())
                and all(reads(replay, [tool.field_kind(field)], wanted, source.words) for field, wanted in spoken)
            ):
                return None
    return f"{source.words!r} is not a way of saying what is looked up with {query.name}"


def _scopes(replay: Replay, moment: Moment, name: str, other: str, value: Any) -> bool:
    """Whether an argument of a lookup is another of the call's own, which names the thing to look within."""
    return other != name and moment.call.arguments.get(other) == value and is_entity(replay, moment, other)


def _goal_faults(replay: Replay, turn: int, goal: Goal) -> Iterator[str]:
    moment = replay.by_id.get(goal.call)
    if not has_words(replay.words[turn], goal.words):
        yield f"the user does not say {goal.words!r}"
    if moment is None or moment.turn != turn:
        yield f"no call in this turn delivers {goal.words!r}"
        return
    declined = moment.call is replay.task.turns[turn].forbidden
    for fact in goal.facts or ():
        found = values_at((replay.by_id[(goal.evidence or [""])[0]] if declined else moment).result, fact.field)
        if fact.value != found if fact.long else fact.value not in found:
            yield f"{moment.call.name} does not return {fact.value!r:.200} as {fact.field}"
        elif not fact.long and not fact.given_in(replay.task.turns[turn].reply):
            yield f"the reply does not give {fact.value!r}"
    if proviso := goal.proviso:
        cited = replay.by_id.get(proviso.call)
        kind = cited.tool.returns.at(proviso.field).kind if cited and cited.tool else None
        found = values_at(cited.result, proviso.field) if cited else []
        threshold = int(proviso.threshold) if proviso.threshold.is_integer() else proviso.threshold
        if not has_words(replay.words[turn], proviso.words) or not reads(replay, [kind], threshold, proviso.words):
            yield f"the user does not set the condition {proviso.words!r} at {threshold}"
        elif len(found) != 1 or proviso.holds != (
            found[0] < threshold if proviso.test == "below" else found[0] > threshold
        ):
            yield f"the condition {proviso.words!r} does not come out as recorded"
