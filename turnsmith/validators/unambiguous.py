"""Each description and back-reference fits exactly one thing, and dictated text is quoted."""

from collections.abc import Iterator

from turnsmith.core.kinds import Text
from turnsmith.validators.referents import referents
from turnsmith.validators.replay import Finding, Replay


def check(replay: Replay) -> Iterator[Finding]:
    replay.require_meaning()
    for moment, name, value, source in replay.arguments:
        place = f"{moment.call.name}.{name}"
        if source.every:
            served = [other for at, _, other, its in replay.arguments if at.goal and its == source]
            if missed := [key for key in referents(replay, moment, name, source) if key not in served]:
                yield moment.turn, f"{place}: {source.words!r} also fits {missed[0]!r}, which is left out"
        elif source.type in ("lookup", "described", "recalled"):
            if len(fitting := referents(replay, moment, name, source)) > 1:
                yield (
                    moment.turn,
                    f"{place}: {source.words or 'what goes unsaid'!r} fits {len(fitting)}: {fitting!r:.200}",
                )
        elif source.type == "stated" and not source.implied and isinstance(replay.kinds(moment, name)[0], Text):
            text = moment.words.replace("“", '"').replace("”", '"')
            if any(f'"{item}"' not in text for item in (value if isinstance(value, list) else [value])):
                yield moment.turn, f"{place}: the text {value!r:.200} is not in quotes"
