"""Everything that the user's words for an argument could mean, worked out from the replayed conversation."""

from typing import Any

from turnsmith.core import grammar
from turnsmith.core.descriptions import rows_in, select
from turnsmith.core.kinds import Entity, Find, Kind, Shared
from turnsmith.core.shape import values_at
from turnsmith.core.task import Source
from turnsmith.validators.replay import Moment, Replay


def referents(replay: Replay, moment: Moment, name: str, source: Source) -> list[Any]:
    """The values that fit a description, a lookup or a back-reference at the moment of the call."""
    if name not in moment.referents:
        moment.referents[name] = (_recalled if source.type == "recalled" else _found)(replay, moment, name, source)
    return moment.referents[name]


def _found(replay: Replay, moment: Moment, name: str, source: Source) -> list[Any]:
    cited = replay.by_id.get(source.call)
    if cited is None or cited.tool is None or not source.field:
        return []
    query, domain = source.query or cited.call, cited.tool.domain
    tool = replay.start.tools.get(query.name)
    if tool is None or tool.effect != "read":
        return []
    # "All my pending orders" means those that were pending when it was said.
    stands = source.every or (not source.query and cited.after.states[domain] is moment.before.states[domain])
    result = cited.result if stands else moment.before.call(query.name, query.arguments)[0]
    if is_entity(replay, moment, name):
        return [row[source.field] for row in select(rows_in(result, source.field), source)]
    values = values_at(result, source.field)
    return [values] if isinstance(moment.call.arguments[name], list) else values


def is_entity(replay: Replay, moment: Moment, name: str) -> bool:
    """Whether an argument is the key of one record."""
    return isinstance(replay.kinds(moment, name)[0], Entity) and not isinstance(moment.call.arguments[name], list)


def declared_finds(replay: Replay, moment: Moment, name: str) -> list[Find]:
    """The ways in which the domains let a user point at an argument."""
    kinds = replay.kinds(moment, name)
    shares = (share for domain in replay.start.domains.values() for share in domain.shares if share.shared in kinds)
    requests = replay.start.domains[replay.start.tools[moment.call.name].domain].requests[moment.call.name]
    return [
        *(find for kind in kinds for find in kind.found),
        *(share.source for share in shares if isinstance(share.source, Find)),
        *(request.every[name] for request in requests if name in request.every),
    ]


def same(value: Any, referent: Any) -> bool:
    """Whether an argument is a referent. A reference number becomes text when it is sent as a message."""
    return bool(value == referent or value == str(referent))


def _recalled(replay: Replay, moment: Moment, name: str, source: Source) -> list[Any]:
    focus, value, last, words = moment.focus, moment.call.arguments[name], moment.previous_goal, source.words
    if not words and last and last.name == moment.call.name and last.arguments.get(name) == value:
        return [value]  # "and the same for Corvane" carries the rest over
    for kind in replay.kinds(moment, name):
        if isinstance(kind, Shared):
            for share in (share for domain in replay.start.domains.values() for share in domain.shares):
                if share.shared is kind and isinstance(share.source, Kind) and grammar.matches(share.words, words):
                    alive = _alive(moment, share.source)
                    return [focus.ever(share.source, alive)] if kind.many else focus.recent(share.source, alive)
        elif not words:
            return focus.near(kind, _alive(moment, kind))
        elif grammar.matches(kind.recalled, words):
            return focus.recent(kind, _alive(moment, kind))
        elif isinstance(kind, Entity) and grammar.matches(kind.earlier or "", words):
            return focus.ever(kind, _alive(moment, kind))
    return []


def _alive(moment: Moment, kind: Kind) -> dict[Any, Any] | None:
    return moment.before.index(kind) if isinstance(kind, Entity) else None
