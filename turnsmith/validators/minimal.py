"""Removing any call loses a goal, a precondition, the source of an argument or a step that policy demands."""

from collections.abc import Iterator
from typing import Any

from turnsmith.core.descriptions import reveals
from turnsmith.core.kinds import Entity
from turnsmith.core.task import Source
from turnsmith.validators.replay import Finding, Moment, Replay


def check(replay: Replay) -> Iterator[Finding]:
    replay.require_meaning()
    cited: dict[str | None, list[tuple[Source | None, Any]]] = {}
    # Backwards, so that only a call which is itself needed can make another one needed.
    for moment in reversed(replay.moments):
        call = moment.call
        uses = cited.get(call.id, []) if replay.by_id[call.id] is moment else []
        if not (moment.goal or _informs(replay, moment, uses) or _enables(replay, moment)):
            yield moment.turn, f"nothing is lost without {call.name}({call.arguments})"
            continue
        for name, source in (call.sources or {}).items():
            if source.call:
                cited.setdefault(source.call, []).append((source, call.arguments.get(name)))
        if goal := moment.goal:
            for needed in (*(goal.evidence or ()), *([goal.proviso.call] if goal.proviso else ())):
                cited.setdefault(needed, []).append((None, None))


def _informs(replay: Replay, moment: Moment, uses: list[tuple[Source | None, Any]]) -> bool:
    """Whether some argument comes from this result and could not have come from an earlier one."""
    call, earlier = moment.call, replay.moments[: moment.position]
    if not uses or any(
        (m.call.name, m.call.arguments, m.result) == (call.name, call.arguments, moment.result) for m in earlier
    ):
        return False
    # A row seen elsewhere does not show that it lies within another thing, such as a folder, that was searched.
    kinds = [moment.tool.field_kind(name) for name in call.arguments] if moment.tool else []
    fields = [moment.tool.field_kind(source.field or "") for source, _ in uses if source and moment.tool]
    if all(any(isinstance(kind, Entity) for kind in side) for side in (kinds, fields)):
        return True
    return any(
        source is None
        or source.every
        or source.query is not None
        or not (source.where or call.arguments)
        or not any(reveals(m.result, source, call.arguments, value) for m in earlier)
        for source, value in uses
    )


def _enables(replay: Replay, moment: Moment) -> bool:
    """Whether a later call of the same exchange is refused, or against policy, without this one."""
    if moment.call.effect == "read":
        return False
    env = moment.before
    for later in replay.moments[moment.position + 1 :]:
        if later.focus.exchange != moment.focus.exchange:
            break
        if later.tool and env.unmet(later.tool.name):
            return True
        env, _, refused = env.after(later.call.name, later.call.arguments)
        if refused and not later.refused:
            return True
    return False
