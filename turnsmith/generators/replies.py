"""What the assistant says, written from the results of its calls."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from turnsmith.core import grammar
from turnsmith.core.draw import Scene
from turnsmith.core.errors import TurnsmithError, source_of
from turnsmith.core.kinds import Entity, Kind
from turnsmith.core.shape import UNKNOWN, Shape
from turnsmith.core.spelling import long_date, plain
from turnsmith.generators.plan import Step

_STOP_AFTER_QUOTE = re.compile(r'(?<=[.!?]")\.|(?<=[^.]\.)\.(?!\.)')


def reply(scene: Scene, steps: list[Step], preconditions: bool = True) -> str:
    """The reply to the goals of one turn."""
    sentences: list[str] = []
    for step in steps:
        # Of a chain of unasked steps, only the last is worth a sentence.
        done = [condition.done for condition, _, _ in step.met if condition.done and preconditions]
        sentences += map(scene.text, done[-1:])
        request = step.request
        if step.declined:
            kind = step.after.tools[step.evidence[0].name].returns.at(step.facts[0].field).kind
            sentences.append(scene.text(step.declined.declines, **{"": _show(scene, kind, step.facts[0].value)}))
        elif step.call.refused and request.fallback:
            sentences.append(tell(scene, step, request.fallback.says))
        elif step.proviso and not step.happened:
            test, _, found = step.proviso
            kind = step.after.tools[test.tool].returns.at(test.field).kind
            sentences.append(scene.text(test.says, **{"": _show(scene, kind, found)}))
        else:
            says = request.says(step.call.result) if callable(request.says) else request.says
            sentences.append(tell(scene, step, says))
    return joined(*sentences)


def joined(*parts: str) -> str:
    """Parts of a reply as one, with a blank line after any that is a list."""
    return "".join(part + ("\n\n" if "\n" in part else " ") for part in parts if part).strip()


def tell(scene: Scene, step: Step, block: str) -> str:
    """Word a template whose slots are fields of a step's result, its arguments, or attributes of their records."""
    slot = partial(_slot, scene, step, step.call.result, step.request.tool.returns)
    text = grammar.fill(grammar.phrase(block, scene.rng), slot).replace("\\n", "\n").replace(" \n", "\n")
    return capitalised(tidy(text), step.verbatim)


def _slot(scene: Scene, step: Step, row: Any, shape: Shape, name: str) -> str:
    tool, outermost = step.request.tool, row is step.call.result
    head, _, attribute = name.partition(".")
    if not head:
        value, kind = row, shape.element.kind
    elif isinstance(row, dict) and head in row and not (attribute and outermost and head in step.records):
        value, shape = row[head], shape.fields.get(head, UNKNOWN)
        kind = shape.element.kind
    elif head not in tool.parameters:
        file, line = source_of(tool.function)
        raise TurnsmithError(
            f"{file}, line {line}: a reply needs {head!r}, which {tool.name} neither takes nor returns."
        )
    else:
        value, kind = step.arguments.get(head, tool.parameters[head].default), step.request.parameter_kinds[head]
    if attribute and isinstance(kind, Entity):
        records = step.before.index(kind) | step.after.index(kind)
        items = [records[key] for key in (value if isinstance(value, list) else [value])]
        return _show(scene, tool.field_kind(attribute), [getattr(item, attribute) for item in items])
    if attribute:
        return _slot(scene, step, value, shape, attribute)
    if isinstance(value, list) and step.request.each and outermost:
        each = grammar.phrase(step.request.each, scene.rng)
        rows = [grammar.fill(each, partial(_slot, scene, step, one, shape.element)) for one in value]
        return "".join(f"\n{row}" for row in rows) if each.startswith("- ") else grammar.listing(rows)
    return _show(scene, kind, value)


def tidy(text: str) -> str:
    """Drop a full stop that follows one, or follows a quotation that has its own."""
    return _STOP_AFTER_QUOTE.sub("", text) if '".' in text or ".." in text else text


def capitalised(text: str, verbatim: Iterable[Any]) -> str:
    """Begin with a capital, unless the first word is a name in which case matters."""
    first = text.partition(" ")[0].rstrip(",.?!:")
    return (
        text
        if first in verbatim or not first.replace("'", "").replace("-", "").isalpha()
        else text[:1].upper() + text[1:]
    )


def _show(scene: Scene, kind: Kind | None, value: Any) -> str:
    if isinstance(value, list):
        return grammar.listing([_show(scene, kind, item) for item in value])
    if kind is None or value is None:
        return "not set" if value is None else plain(value)
    return kind.show(value).removesuffix(f", {scene.today.year}") if kind.show is long_date else kind.show(value)
