"""Turning the first sentence of a docstring into something that a user could ask."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from turnsmith.core.tool import Tool
from turnsmith.inference.names import base_form, role_of, spoken, words

_LINKS = "of|for|to|from|in|into|on|onto|at|by|with|as|under|between|within"
_ARTICLE = r"(?:an?|the|one|another|this|its|their|your|some|each)"
_ADJECTIVES = rf"(?:(?!(?:{_LINKS}|and)\b)[a-z-]+ ){{0,2}}?"
_END = re.compile(
    r"[.,:;(\[{|\n]| - | (?:that|which|whose|who|if|unless|when|while|so|using|given|based|matching|and return\w*"
    r"|optionally|including|by (?:its |their |the )?(?:\w+ )?(?:id|number|key))\b"
)


def action_of(tool: Tool, things: Mapping[str, str], values: Sequence[str]) -> str:
    """An imperative in which each thing that it mentions is a slot, and no value is mentioned.

    `things` gives the noun of each parameter that is the key of a record, and `values` names the other parameters.
    """
    action = imperative(tool)
    for name in values:
        noun = re.escape(words(name)[-1])
        action = re.sub(
            rf",? (?:{_LINKS}|and) (?:{_ARTICLE} )?{_ADJECTIVES}{noun}s?\b(?= (?:{_LINKS}|and)\b|$)", "", action
        )
    action = re.sub(r" between (?:two|the) \w+", "", action) if len(things) > 1 else action
    for name, noun in things.items():
        role = next(iter({"from", "to"} & set(words(name))), "")
        phrase = rf"{_ARTICLE} {_ADJECTIVES}{re.escape(noun.lower())}"
        ends = rf"(?= (?:{_LINKS}|and|back|up|out|off)\b|$)"
        for pattern, slot in (
            (rf"\b{role} (?:{phrase}|another){ends}", f"{role} {{{name}}}") if role else ("$^", ""),
            (rf"\b{phrase}'s ((?:(?!(?:{_LINKS})\b)[a-z-]+ ?)+?){ends}", rf"the \1 of {{{name}}}"),
            (rf"\b(?:{phrase}|{re.escape(noun.lower())}){ends}", f"{{{name}}}"),
        ):
            action, found = re.subn(pattern, slot, action, count=1)
            if found:
                break
        else:  # in "lock a door", the door is the one thing that the tool takes
            if len(things) == 1 and not tool.creates and not role_of(action.split()[0]):
                action = re.sub(r"(?<=\w) an? \w+$", f" {{{name}}}", action)
    return action


def either(tool: Tool, flag: str) -> tuple[str, dict[bool, str]] | None:
    """The words in "Lock or unlock a door" that a flag such as `locked` chooses between, and the value of each."""
    found = re.search(r"(\w+) or (\w+)", imperative(tool))
    alike = [_shared_start(word, words(flag)[-1]) for word in (found.groups() if found else ())]
    if not found or max(alike) < 2 or alike[0] == alike[1]:
        return None
    return found[0], {alike[0] > alike[1]: found[1], alike[0] < alike[1]: found[2]}


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def imperative(tool: Tool) -> str:
    """The docstring's first clause if it begins as a command does, and otherwise the function's name."""
    clause = _END.split(tool.summary.lower())[0].strip()
    verb, _, rest = clause.partition(" ")
    if not (rest and re.fullmatch(r"[a-z' /-]+", clause)) or re.fullmatch(f"{_ARTICLE}|all|whether|how|what", verb):
        return spoken(tool.function.__name__).lower()
    return re.sub(r"\bthe (?:current |signed-in )?user's", "my", f"{base_form(verb)} {rest}")
