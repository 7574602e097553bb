"""The guard that does read: a model that sees only the rewrite must recover the goals."""

from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from turnsmith.core.cache import CachedModel
from turnsmith.core.client import json_in
from turnsmith.core.reading import has_words
from turnsmith.core.spelling import plain
from turnsmith.core.task import Call, Task

_PROMPT = """These tools exist:
{tools}

Here are a user's messages, in order:
{messages}

For each message, list what the user asks for in it, as tool calls.
- Leave out lookups and sign-ins that they do not ask for, and anything they say not to do.
- For an argument that is a choice, give the option; for any other, copy the user's own words for it.
- A message that only answers a question or says to try again asks for nothing new.

Reply with JSON only, with {count} messages:
{{"messages": [{{"calls": [{{"tool": "...", "arguments": {{"name": "words"}}}}]}}]}}"""


class _Heard(BaseModel):
    tool: str
    arguments: dict[str, Any] = {}


class _Message(BaseModel):
    calls: list[_Heard]


class _Reading(BaseModel):
    messages: list[_Message]


def misread(model: CachedModel, task: Task, users: list[str]) -> list[int]:
    """The turns whose goals the model does not get back from these texts."""
    messages = "\n".join(f"{number}. {to_json(text).decode()}" for number, text in enumerate(users, 1))
    prompt = _PROMPT.format(tools="\n".join(map(_signature, task.tools)), messages=messages, count=len(users))
    try:
        reading = _Reading.model_validate(
            json_in(model.ask(prompt, _Reading.model_json_schema(), 200 + 200 * len(users)))
        )
    except ValueError:
        return list(range(len(users)))
    heard = [message.calls for message in reading.messages]
    return [n for n in range(len(users)) if len(heard) != len(users) or not _recovered(task, n, heard)]


def _signature(tool: dict[str, Any]) -> str:
    function = tool["function"]
    properties = function["parameters"]["properties"]
    names = (f"{name}: {'|'.join(map(str, p['enum']))}" if "enum" in p else name for name, p in properties.items())
    return f"- {function['name']}({', '.join(names)}): {function['description'].split('. ')[0]}"


def _recovered(task: Task, number: int, heard: list[list[_Heard]]) -> bool:
    """A turn with a gap and the turn that fills it are read as one."""
    first = number - 1 if number and task.turns[number - 1].expects == "ask" else number
    last = first + 1 if task.turns[first].expects == "ask" else first
    calls = [call for turn in heard[first : last + 1] for call in turn]
    turns = task.turns[first : last + 1]
    goals = [(goal, call) for turn in turns for goal in turn.goals or () for call in turn.calls if call.id == goal.call]
    # What a failed condition or an irrelevant request asked for is not stored, so such a turn keeps its words.
    if not goals or any(goal.proviso and not goal.proviso.holds for goal, _ in goals):
        return False
    mentioned = {call.name for turn in turns for call in turn.calls}
    understood = all(any(_same(own, call) for own in calls) for _, call in goals)
    return understood and all(own.tool in mentioned for own in calls)


def _same(heard: _Heard, call: Call) -> bool:
    if heard.tool != call.name:
        return False
    for name, source in (call.sources or {}).items():
        if source.type == "default" or source.type == "recalled":
            continue
        words = plain(heard.arguments.get(name, ""))
        literal = has_words(words, plain(call.arguments[name]))
        if not literal and (source.implied or not (has_words(source.words, words) or has_words(words, source.words))):
            return False
    return True
