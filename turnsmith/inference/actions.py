"""Turning the first sentence of a docstring into something that a user could ask."""

import re
from collections.abc import Mapping, Sequence

from turnsmith.core.tool import Tool
from turnsmith.inference.names import base_form, spoken, words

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
    return action


def imperative(tool: Tool) -> str:
    """The docstring's first clause if it begins as a command does, and otherwise the function's name."""
    clause = _END.split(tool.summary.lower())[0].strip()
    verb, _, rest = clause.partition(" ")
    if not (rest and re.fullmatch(r"[a-z' /-]+", clause)) or re.fullmatch(f"{_ARTICLE}|all|whether|how|what", verb):
        return spoken(tool.function.__name__).lower()
    return re.sub(r"\bthe (?:current |signed-in )?user's", "my", f"{base_form(verb)} {rest}")
