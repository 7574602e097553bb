"""Keeping a request within a model's context."""

from string import ascii_letters
from typing import Any

from pydantic_core import to_json

from turnsmith.core.client import Message, ServerFault
from turnsmith.evaluator.users import GO_AHEAD

SHORTEST_RESULT = 250
_CHEAP = f"{ascii_letters} ".encode()


def tokens(value: Any) -> int:
    """An estimate that errs high: a token for three letters or spaces, and one for every other byte."""
    raw = to_json(value)
    dear = len(raw.translate(None, _CHEAP))
    return dear + (len(raw) - dear) // 3 + 1


def within(items: list[Any], room: int) -> list[Any]:
    """Those that fit in so many tokens, with the earlier preferred."""
    kept = []
    for item in items:
        if (size := tokens(item)) <= room:
            kept.append(item)
            room -= size
    return kept


def fitted(messages: list[Message], room: int) -> list[Message]:
    """The same list if it fits. If not, long results are cut, and then the oldest turns and steps are left out."""
    longest = max((len(m["content"]) for m in messages if m["role"] == "tool"), default=0)
    while tokens(messages) > room and longest > SHORTEST_RESULT:
        longest = max(longest * 2 // 3, SHORTEST_RESULT)
        messages = [
            m | {"content": f"{m['content'][:longest]}... (cut)"}
            if m["role"] == "tool" and len(m["content"]) > longest
            else m
            for m in messages
        ]
    while tokens(messages) > room:
        said, steps = ([at for at, m in enumerate(messages) if m["role"] == role] for role in ("user", "assistant"))
        # A go-ahead means nothing without the request before it.
        turns = [at for at in said if not messages[at]["content"].startswith(GO_AHEAD)]
        if len(starts := turns if len(turns) > 1 else steps) < 2:
            raise ServerFault("The prompt and the tools alone do not fit in --context-tokens.")
        messages = messages[: starts[0]] + messages[starts[1] :]
    return messages
