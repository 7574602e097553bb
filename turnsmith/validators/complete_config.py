"""All that the task refers to exists, and references inside the state resolve."""

from collections.abc import Iterator

from turnsmith.core.kinds import Entity
from turnsmith.core.shape import values_at
from turnsmith.core.state import State
from turnsmith.validators.replay import Finding, Replay


def check(replay: Replay) -> Iterator[Finding]:
    start = replay.start
    if len({state.today for state in start.states.values() if isinstance(state, State)}) > 1:
        yield None, "the domains' clocks disagree"
    for name, domain in start.domains.items():
        keys = {kind: kind.index(start.states[name]) for kind in domain.entities}
        for path, kind in domain.references:
            for key in values_at(replay.task.initial_config[name], path):
                if key not in keys[kind]:
                    yield None, f"{name}.{path} refers to the {kind.name} {key!r}, which does not exist"
    for moment in replay.moments:
        for name, value in moment.call.arguments.items():
            parameter = moment.tool.parameters.get(name) if moment.tool else None
            if parameter and isinstance(parameter.kind, Entity) and value is not None:
                existing = moment.before.index(parameter.kind)
                for key in values_at(value, ""):
                    if key not in existing:
                        yield (
                            moment.turn,
                            f"{moment.call.name} takes the {parameter.kind.name} {key!r}, which does not exist",
                        )
