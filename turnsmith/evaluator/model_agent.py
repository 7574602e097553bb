"""A model as an agent, with native tool calls or with the tools described in its prompt."""

import re
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_json

from turnsmith.core.client import Completion, Message, Model, json_in, text_of
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task, tool_name
from turnsmith.core.tool_names import hashed, is_accepted
from turnsmith.evaluator.episode import Episode, as_tool_call

MOST_TOOLS = 128
_CALL = re.compile(r"<tool_call>(.*?)(?:</tool_call>|$)", re.DOTALL)
_HOW_TO_CALL = (
    "You can use the tools below, given one to a line. To call one, write "
    '<tool_call>{"name": "...", "arguments": {...}}</tool_call> and stop; its result will follow in <tool_response> '
    "tags. When you have finished, answer the user with no tags."
)


@dataclass(frozen=True)
class NativeModel:
    """Sends the tools in the request, under names that the API accepts."""

    client: Model

    def __call__(self, task: Task, episode: Episode) -> Completion:
        if len(episode.tools) > MOST_TOOLS:
            raise TurnsmithError(
                f"Task {task.id} offers {len(episode.tools)} tools, and the API takes {MOST_TOOLS}. Use --prompted."
            )
        tools, messages = episode.tools, episode.messages
        called = (call["function"]["name"] for message in messages for call in message.get("tool_calls", ()))
        renamed = {name: safe for name in (*map(tool_name, tools), *called) if (safe := _api_name(name)) != name}
        if renamed:
            tools, messages = _renamed(tools, renamed), [_with_names(message, renamed) for message in messages]
        completion = self.client.complete({"messages": messages, **({"tools": tools} if tools else {})}, episode.trial)
        if not renamed:
            return completion
        return replace(completion, message=_with_names(completion.message, {v: k for k, v in renamed.items()}))


@dataclass(frozen=True)
class PromptedModel:
    """For models and servers without tool calls: calls and results travel as tagged text."""

    client: Model

    def __call__(self, task: Task, episode: Episode) -> Completion:
        tools = "\n".join(to_json(tool["function"]).decode() for tool in episode.tools)
        system = "".join(message["content"] for message in episode.messages if message["role"] == "system")
        messages = [{"role": "system", "content": f"{system}\n\n{_HOW_TO_CALL}\n{tools}".lstrip()}]
        for message in episode.messages:
            role, text = _as_text(message)
            if role == messages[-1]["role"] == "user":
                messages[-1]["content"] += f"\n{text}"
            elif role != "system":
                messages.append({"role": role, "content": text})
        completion = self.client.complete({"messages": messages}, episode.trial)
        text = text_of(completion.message)
        calls = [_parsed_call(body) for body in _CALL.findall(text)]
        # What follows a call was written before its result was known.
        return replace(completion, message={"content": text.partition("<tool_call>")[0], "tool_calls": calls})


def _api_name(name: str) -> str:
    return name if is_accepted(name) else hashed(name, name.encode(), "_")


def _renamed(entries: list[Any], names: dict[str, str]) -> list[Any]:
    """Tools and calls both keep their name under `function`."""
    return [
        {**entry, "function": {**entry["function"], "name": names[tool_name(entry)]}}
        if isinstance(entry, dict) and tool_name(entry) in names
        else entry
        for entry in entries
    ]


def _with_names(message: Message, names: dict[str, str]) -> Message:
    calls = message.get("tool_calls")
    return {**message, "tool_calls": _renamed(calls, names)} if isinstance(calls, list) else message


def _as_text(message: Message) -> tuple[str, str]:
    if message["role"] == "tool":
        return "user", f"<tool_response>{message['content']}</tool_response>"
    calls = (call["function"] for call in message.get("tool_calls", ()))
    tags = (
        f'<tool_call>{{"name": {to_json(c["name"]).decode()}, "arguments": {c["arguments"]}}}</tool_call>'
        for c in calls
    )
    return message["role"], "\n".join(filter(None, [message.get("content"), *tags]))


def _parsed_call(body: str) -> dict[str, Any]:
    try:
        call = json_in(body)
        return as_tool_call(call["name"], call.get("arguments", call.get("parameters")))
    except (ValueError, KeyError, TypeError):
        name = re.search(r'"name"\s*:\s*"([^"]*)"', body)
        return as_tool_call(name[1] if name else "", f"<tool_call>{body}")
