"""No two records share a key, and nothing that the task creates exists already."""

from collections import Counter
from collections.abc import Iterator

from turnsmith.core.kinds import Entity
from turnsmith.core.shape import values_at
from turnsmith.validators.replay import Finding, Replay


def check(replay: Replay) -> Iterator[Finding]:
    for name, domain in replay.start.domains.items():
        for kind in domain.entities:
            keys = [getattr(record, kind.key) for record in kind.records(replay.start.states[name])]
            if len(set(keys)) < len(keys):
                yield None, f"more than one {kind.name} has the key {Counter(keys).most_common(1)[0][0]!r}"
    for moment in replay.moments:
        if moment.tool and moment.tool.creates and moment.tool.returns.fields:
            path, first = next(iter(moment.tool.returns.fields.items()))
            created = first.kind
            for key in values_at(moment.call.result, path):
                if isinstance(created, Entity) and key in moment.before.index(created):
                    yield moment.turn, f"{moment.call.name} creates the {created.name} {key!r}, which exists already"
