"""The template language of phrasings.

`[a|b|]` picks one alternative and may nest. `{name}` is a slot, and `{name:noun}` counts a noun ("3 lines").
A block of templates has one to a line, and a line may start with a way of speaking, as in `terse: `.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import product
from math import prod
from random import Random
from typing import Literal, get_args

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.limits import DEEPEST_BRACKETS, MOST_VARIANTS

Style = Literal["terse", "chatty", "formal", "hurried", "unsure", "expert"]
Parts = tuple["str | tuple[Parts, ...]", ...]

SLOT = re.compile(r"\{([\w.$@-]*)(?::([^{}]*))?\}")
_VOWEL_SOUND = re.compile(r"(?i:(?!us[eu]|uni|eu|one\b|ut[ai])[aeiou]|hour)|8|1[18](?!\d)|[FHLMNRSX][A-Z\d]")
_EMPTY_WORDS = frozenset(
    """about all and any are can could for from get has have into its like more need not now one out please should some
    that the there this user want with would you your""".split()  # noqa: SIM905
)
_STYLE = re.compile(rf"({'|'.join(get_args(Style))}): ")


@dataclass(frozen=True)
class Template:
    """One line of a phrasing, whose every expansion has the same slots."""

    parts: Parts
    slots: frozenset[str]
    style: str | None

    def expand(self, rng: Random) -> str:
        """One wording, with its slots still open."""
        return _expand(self.parts, rng.random)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Matches any wording, whatever fills the slots."""
        return re.compile(_pattern(self.parts), re.IGNORECASE | re.DOTALL)


@cache
def templates(block: str) -> tuple[Template, ...]:
    """Parse a block. A line whose alternatives differ in their slots becomes one template for each set."""
    parsed = []
    for line in filter(None, map(str.strip, block.splitlines())):
        style = _STYLE.match(line)
        for parts in _split_on_slots(_parse(line[style.end() :] if style else line)):
            parsed.append(Template(parts, _slots(parts), style[1] if style else None))
    return tuple(parsed)


def phrase(block: str, rng: Random) -> str:
    """One wording of one line of a block."""
    lines = templates(block)
    return _expand(lines[int(rng.random() * len(lines))].parts, rng.random)


@cache
def wordings(block: str) -> tuple[str, ...]:
    """Every wording of a small block."""
    return tuple(text for template in templates(block) for text in _all(template.parts))


@lru_cache(maxsize=8192)
def matches(block: str, words: str) -> bool:
    """Whether the words are a wording of the block."""
    return any(template.pattern.fullmatch(words) for template in templates(block))


def fill(text: str, lookup: Callable[[str], str]) -> str:
    """Close the slots of a wording, keeping "a", "an" and counted nouns in agreement."""
    filled, *pieces = text.split("{")
    for piece in pieces:
        slot, _, rest = piece.partition("}")
        name, _, noun = slot.partition(":")
        words = lookup(name)
        if noun:
            one, _, many = noun.partition("/")
            words = f"{words} {one if words == '1' else many or one + 's'}"
        if filled[-3:].lstrip() in ("a ", "A ") and _VOWEL_SOUND.match(words):
            filled = f"{filled[:-1]}n "
        filled += words + rest
    return filled


@lru_cache(maxsize=4096)
def stems(block: str) -> tuple[str, ...]:
    """The beginnings of the words in a block that carry meaning, by which other forms of them can be recognised."""
    words = re.findall(r"[a-z]{3,}", SLOT.sub("", _STYLE.sub("", block)).lower())
    meaningful = (word for word in words if word not in _EMPTY_WORDS)
    return tuple(dict.fromkeys(word[:5].removesuffix("e") if len(word) > 3 else word for word in meaningful))


def listing(items: list[str]) -> str:
    """Join items as prose does: "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    if any(", " in item for item in items):
        return f"{'; '.join(items[:-1])}; and {items[-1]}"
    return f"{', '.join(items[:-1])} and {items[-1]}"


def _parse(line: str) -> Parts:
    stack: list[list[list[str | tuple[Parts, ...]]]] = [[[]]]
    for token in filter(None, re.split(r"([\[\]|])", line)):
        if token == "[":
            stack.append([[]])
            if len(stack) > DEEPEST_BRACKETS + 1:
                raise TurnsmithError(f"A template is nested more than {DEEPEST_BRACKETS} deep: {line:.200}")
        elif token not in ("]", "|") or (token == "|" and len(stack) == 1):
            stack[-1][-1].append(token)
        elif len(stack) == 1:
            raise TurnsmithError(f"A template has a ']' that closes nothing: {line}")
        elif token == "|":
            stack[-1].append([])
        else:
            options = tuple(map(tuple, stack.pop()))
            stack[-1][-1].append(options)
    if len(stack) > 1:
        raise TurnsmithError(f"A template has an unclosed '[': {line}")
    return tuple(stack[0][0])


def _slots(parts: Parts) -> frozenset[str]:
    return frozenset().union(
        *((name for name, _ in SLOT.findall(part)) if isinstance(part, str) else _slots(part[0]) for part in parts)
    )


def _split_on_slots(parts: Parts) -> list[Parts]:
    choices: list[list[str | tuple[Parts, ...]]] = []
    for part in parts:
        if isinstance(part, str):
            choices.append([part])
            continue
        groups: dict[frozenset[str], list[Parts]] = {}
        for option in part:
            for variant in _split_on_slots(option):
                groups.setdefault(_slots(variant), []).append(variant)
        choices.append([tuple(group) for group in groups.values()])
    if prod(map(len, choices)) > MOST_VARIANTS:
        raise TurnsmithError(f"A template has more combinations of optional slots than the limit of {MOST_VARIANTS:,}.")
    return list(product(*choices))


def _expand(parts: Parts, random: Callable[[], float]) -> str:
    text = ""
    for part in parts:
        if isinstance(part, str):
            text += part
        elif option := part[int(random() * len(part))]:
            text += option[0] if len(option) == 1 and isinstance(option[0], str) else _expand(option, random)
    return text


def _all(parts: Parts) -> list[str]:
    choices = [[part] if isinstance(part, str) else [text for o in part for text in _all(o)] for part in parts]
    return ["".join(pieces) for pieces in product(*choices)]


def _pattern(parts: Parts) -> str:
    pieces = []
    for part in parts:
        if isinstance(part, str):
            literal = ".+".join(map(re.escape, SLOT.split(part)[::3]))
            pieces.append(re.sub(r"\ba\b", "an?", literal))
        else:
            pieces.append(f"(?:{'|'.join(map(_pattern, part))})")
    return "".join(pieces)
