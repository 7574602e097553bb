"""The kind of a value that declares none: how to make one up, say it and ask for it."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from functools import partial
from typing import Any

from turnsmith.core.draw import Draw
from turnsmith.core.grammar import listing, stems
from turnsmith.core.kinds import Choice, Day, Drawer, Kind, Money, Text
from turnsmith.core.spelling import bare_day, long_date, plain
from turnsmith.inference import corpus, guesses
from turnsmith.inference.members import Member, members
from turnsmith.inference.names import KEY_WORDS, adjective, spoken, words

_SAYABLE = re.compile(r'(?!string$)[^\W_][^"\[\]{}|\n\r\t]{0,60}(?<![\s.])')
DEEPEST = 3


@dataclass(frozen=True)
class Value:
    """An inferred kind."""

    kind: Kind
    sure: bool
    """Its draws suit the field, and are not merely of the right type."""


def value_of(field: Member, owner: str, depth: int = 0) -> Value:
    """The kind of a field of the thing called `owner`. One that cannot be made up has no `draw`."""
    label = spoken(field.name)
    kind, sure, cues = _kind(field, label, owner, depth)
    kind.question = f"[What|Which] {label} [should I use|do you want|would you like]?"
    kind.called = list(dict.fromkeys([*(stems(label) or [label]), label, *cues.split("|")]))
    return Value(kind, sure and kind.draw is not None)


def _kind(field: Member, label: str, owner: str, depth: int) -> tuple[Kind, bool, str]:
    """The kind, whether it is sure, and other words that a question about it might use."""
    if field.options:
        options = {option: plain(option).replace("_", " ") for option in field.options if option is not None}
        options = {option: said for option, said in options.items() if _SAYABLE.fullmatch(said)}
        return Choice(label, options=options) if options else Kind(label), len(options) > 1, "which"
    if field.type is bool:
        state = adjective(field.name)
        return Choice(label, options={True: state or "on", False: f"not {state}" if state else "off"}), True, "whether"
    if field.type is date:
        return Day(label, draw=partial(guesses.day, field=field), say=bare_day), True, "when|date|day"
    if field.type is datetime:
        return Kind(label, draw=partial(guesses.moment, field=field), show=_moment), True, "when|date|time"
    if field.type is time:
        return Kind(label, draw=guesses.clock, show=lambda value: str(value)[:5]), True, "when|time"
    if field.type in (int, float, Decimal):
        money = guesses.head(field) in guesses.MONEY and field.type is float
        made = (Money if money else Kind)(label, draw=guesses.number(field))
        return made, guesses.is_known_number(field), "how many|how much|how long"
    if field.type is str:
        return *_text(field, label, owner), "call" if guesses.head(field) in guesses.TITLES else "say"
    return *(_record(field, label, depth) if field.is_record and depth < DEEPEST else (Kind(label), False)), "detail"


def _text(field: Member, label: str, owner: str) -> tuple[Kind, bool]:
    exact, free = guesses.exact_text(field, owner), guesses.free_text(field)
    examples = [example for example in field.examples if _SAYABLE.fullmatch(example) and words(example) != field.words]
    shown: list[Drawer] = [lambda c: c.rng.choice(examples)] if examples else []
    drawers = [*filter(None, [exact or free]), *shown, lambda c: c.text(corpus.TAGS)]
    # A code of the right form is still a code of nothing.
    sure = guesses.head(field) not in KEY_WORDS and len(drawers) > 1
    bare = exact and not guesses.RESPELLED.intersection(field.words)
    return (Kind if bare else Text)(label, draw=guesses.within_limits(field, *drawers)), sure


def _record(field: Member, label: str, depth: int) -> tuple[Kind, bool]:
    """An object is given by its required fields or, if it has none, by the first two that can be made up."""
    inner = {name: value_of(own, label, depth + 1) for name, own in members(field.type).items()}
    names = [name for name, own in members(field.type).items() if own.required]
    names = names or [name for name, value in inner.items() if value.sure][:2]
    drawers = {name: drawer for name in names if (drawer := inner[name].kind.draw)}
    if not names or len(drawers) < len(names):
        return Kind(label), False

    def draw(c: Draw[Any]) -> dict[str, Any] | None:
        drawn = {name: drawer(c) for name, drawer in drawers.items()}
        listed = {name: [value] if members(field.type)[name].is_list else value for name, value in drawn.items()}
        return None if None in drawn.values() else listed

    def say(value: dict[str, Any], today: date) -> list[str]:
        items = [(name, item) for name, held in value.items() for item in (held if type(held) is list else [held])]
        return [
            f"({listing([f'{spoken(name)} {inner[name].kind.spellings(item, today)[0]}' for name, item in items])})"
        ]

    return Kind(label, draw=draw, say=say), all(inner[name].sure for name in names)


def _moment(value: datetime | str) -> str:
    return f"{long_date(str(value)[:10])} at {str(value)[11:16]}"
