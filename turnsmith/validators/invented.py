"""The part of `grounded` that needs no stored meaning: text in an argument that nobody could have known.

It is cautious. Numbers may be computed, dates restated and short codes known by heart, so none of those is judged.
"""

import re
from collections.abc import Iterator
from typing import Any

from turnsmith.core.shape import leaves
from turnsmith.core.task import tool_name
from turnsmith.validators.replay import Finding, Moment, Replay

SHORT = 5


def check(replay: Replay) -> Iterator[Finding]:
    task = replay.task
    schemas = {tool_name(tool): tool for tool in task.tools}
    known, turn = _squeezed(task.system), -1
    for moment in replay.moments:
        while turn < moment.turn:
            turn += 1
            known += _squeezed(task.turns[turn].user)
        for name, value in leaves(moment.call.arguments):
            # Text may be put together from parts, as when a number is filled into a dictated sentence.
            pieces = map(_squeezed, re.split(r"[\d,]+", value) if isinstance(value, str) else ())
            unknown = [piece for piece in pieces if len(piece) > SHORT and piece not in known]
            if not unknown:
                continue
            elsewhere = _text(schemas.get(moment.call.name)) + _findable(moment, schemas)
            if any(piece not in elsewhere for piece in unknown) and _matters(moment, value):
                yield moment.turn, f"{moment.call.name}.{name}: {value!r:.200} is in no message, result or description"
        known += _text(moment.call.arguments) + _text(moment.result)


def _findable(moment: Moment, schemas: dict[str, Any]) -> str:
    """What an agent would see by trying each read that needs no argument."""
    env = moment.before.copy()
    reads = [name for name, tool in env.tools.items() if tool.effect == "read" and name in schemas]
    free = [name for name in reads if not schemas[name]["function"].get("parameters", {}).get("required")]
    return _text([env.call(name, {})[0] for name in free])


def _matters(moment: Moment, value: str) -> bool:
    """Whether the text has to be right: always for a write, and for a read if it decides the result."""
    if moment.call.effect != "read":
        return True

    def changed(node: Any) -> Any:
        if isinstance(node, dict):
            return {name: changed(item) for name, item in node.items()}
        return [*map(changed, node)] if isinstance(node, list) else "something else" if node == value else node

    return bool(moment.before.copy().call(moment.call.name, changed(moment.call.arguments))[0] != moment.result)


def _text(value: Any) -> str:
    """The values in some JSON, and then its keys."""
    return _squeezed(" ".join(str(leaf) for _, leaf in leaves(value)) + str(value))


def _squeezed(text: str) -> str:
    """Letters only, so that "New York", "new_york" and "#NewYork" are one."""
    return re.sub(r"[\W\d_]+", "", text.casefold())
