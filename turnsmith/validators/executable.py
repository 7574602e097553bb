"""The calls replay from `initial_config` with the recorded results, and with no unexpected error."""

from collections.abc import Iterator

from turnsmith.validators.replay import Finding, Replay


def check(replay: Replay) -> Iterator[Finding]:
    for moment in replay.moments:
        call = moment.call
        if moment.refused and not call.refused:
            yield moment.turn, f"{call.name} is refused: {moment.result['error']}"
        elif call.refused and not moment.refused:
            yield moment.turn, f"{call.name} is recorded as refused, but succeeds"
        elif moment.result != call.result:
            yield moment.turn, f"{call.name} returns {moment.result!r:.200}, not the recorded {call.result!r:.200}"
        if moment.tool and moment.tool.effect != call.effect:
            yield moment.turn, f"{call.name} is a {moment.tool.effect}, but is recorded as a {call.effect}"
