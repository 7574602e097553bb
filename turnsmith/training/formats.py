"""A chat as a row for each trainer."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from pydantic_core import from_json, to_json

from turnsmith.core.client import Message
from turnsmith.training.chats import Chat

Row = dict[str, Any]


def for_templates(messages: list[Message]) -> list[Message]:
    """Messages as chat templates want them: arguments are objects, content is never null, and results are named."""
    changed, names = [], {}
    for message in messages:
        if "tool_calls" in message:
            calls = [{**entry, "function": _called(entry)} for entry in message["tool_calls"]]
            names = {entry["id"]: entry["function"]["name"] for entry in calls}
            message = {**message, "content": message["content"] or "", "tool_calls": calls}
        elif message["role"] == "tool":
            message = {**message, "name": names[message["tool_call_id"]]}
        changed.append(message)
    return changed


def _called(entry: dict[str, Any]) -> dict[str, Any]:
    return {"name": entry["function"]["name"], "arguments": from_json(entry["function"]["arguments"])}


def _trl(chat: Chat) -> Row:
    return {"id": chat.id, "messages": for_templates(chat.messages), "tools": chat.tools}


def _trl_completion(chat: Chat) -> Row:
    messages = for_templates(chat.messages)
    cut = next(n for n in range(chat.start, len(messages)) if messages[n]["role"] == "assistant")
    return {"id": chat.id, "prompt": messages[:cut], "completion": messages[cut:], "tools": chat.tools}


def _openai(chat: Chat) -> Row:
    """It has no id, because the fine-tuning API takes only the keys that it knows."""
    context = [m | {"weight": 0} if m["role"] == "assistant" else m for m in chat.messages[: chat.start]]
    return {"messages": context + chat.messages[chat.start :], "tools": chat.tools}


def _sharegpt(chat: Chat) -> Row:
    """The two sides must alternate, so calls made together are one message, and so are their results."""
    system, said = "", []
    for role, group in groupby(chat.messages, lambda message: message["role"]):
        message, *more = group
        if role == "system":
            system = message["content"]
        elif role == "tool":
            results = ",".join(result["content"] for result in (message, *more))
            said.append({"from": "observation", "value": f"[{results}]" if more else results})
        elif "tool_calls" in message:
            calls = list(map(_called, message["tool_calls"]))
            said.append({"from": "function_call", "value": to_json(calls if calls[1:] else calls[0]).decode()})
        else:
            said.append({"from": "human" if role == "user" else "gpt", "value": message["content"]})
    tools = to_json([tool["function"] for tool in chat.tools]).decode()
    return {"id": chat.id, "conversations": said, "system": system, "tools": tools}


@dataclass(frozen=True)
class Format:
    """How to write a chat."""

    row: Callable[[Chat], Row]
    has_context: bool
    """Whether a row can hold assistant messages that are not learnt."""


CHAT_FORMATS = {
    "trl": Format(_trl, has_context=False),
    "trl-completion": Format(_trl_completion, has_context=True),
    "openai": Format(_openai, has_context=True),
    "sharegpt": Format(_sharegpt, has_context=False),
}
