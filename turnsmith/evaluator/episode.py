"""The episode loop, which every kind of agent goes through."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from turnsmith.core.client import Message, text_of
from turnsmith.core.environment import Domains, Environment
from turnsmith.core.task import Task, tool_name
from turnsmith.evaluator.transcript import Attempt, Played, Transcript
from turnsmith.evaluator.users import GO_AHEAD, waits_for_go_ahead

CALLS_PER_STEP = 10
"""A turn also ends once it has had this many calls for each step that it is allowed."""


@dataclass(frozen=True)
class Rules:
    """How episodes are played."""

    max_steps: int = 20
    """Messages from the agent in one turn."""
    replay_history: bool = False
    """Start each turn from the reference's calls and replies, as ToolTalk does, so that a mistake does not spread."""


class Episode:
    """One attempt at a task. `messages` and `tools` are all that the agent may see; `step` takes its next message."""

    def __init__(self, task: Task, domains: Domains, rules: Rules, trial: int = 0) -> None:
        self._task, self._domains, self._rules = task, domains, rules
        self.transcript = Transcript(id=task.id, turns=[])
        self.trial, self.done = trial, False
        self._restart()
        self._open_turn()

    @property
    def turn(self) -> int:
        """The number of the current turn, from 0."""
        return len(self.transcript.turns) - 1

    def step(self, message: Message) -> None:
        """Run the calls in an assistant message or, if it has none, let the user answer it."""
        played, text = self.transcript.turns[-1], text_of(message)
        self.steps += 1
        if text:
            played.reply = f"{played.reply}\n{text}".lstrip()
        listed = message.get("tool_calls") or []
        if listed:
            attempts = self._run(message, listed if isinstance(listed, list) else [listed])
            played.calls += attempts
            limit = self._rules.max_steps
            played.cut_off = self.done = self.steps >= limit or len(played.calls) > limit * CALLS_PER_STEP
            return
        self.messages.append({**_echoed(message), "content": message.get("content") or ""})
        if not played.go_ahead and waits_for_go_ahead(self._task.turns[self.turn], played, text, self._changes):
            played.go_ahead = True
            self.messages.append({"role": "user", "content": GO_AHEAD})
        elif self.turn + 1 == len(self._task.turns):
            self.done = True
        else:
            if self._rules.replay_history:
                self._replay_reference()
            self._open_turn()

    def _restart(self) -> None:
        self._env = Environment.start(self._task, self._domains)
        self.messages: list[Message] = [{"role": "system", "content": self._task.system}] if self._task.system else []
        self._ids: set[str] = set()

    def _open_turn(self) -> None:
        self.transcript.turns.append(Played())
        self.tools = self._task.offered(self.turn)
        self.steps = self._changes = 0
        self.messages.append({"role": "user", "content": self._task.turns[self.turn].user})

    def _replay_reference(self) -> None:
        self._restart()
        self.tools = self._task.tools
        for turn in self._task.turns[: self.turn + 1]:
            self.messages.append({"role": "user", "content": turn.user})
            for call in turn.calls:
                self._run({}, [as_tool_call(call.name, call.arguments)])
            self.messages.append({"role": "assistant", "content": turn.reply})

    def _run(self, message: Message, listed: list[Any]) -> list[Attempt]:
        """Servers differ in how they send calls; the history is put in the one form that they all accept back."""
        attempts, echoes, results = [], [], []
        offered = {tool_name(tool) for tool in self.tools}
        for entry in listed[: self._rules.max_steps * CALLS_PER_STEP + 1]:
            entry = entry if isinstance(entry, dict) else {}
            function = entry["function"] if isinstance(entry.get("function"), dict) else entry
            attempt = Attempt(name=str(function.get("name") or ""), arguments=function.get("arguments"))
            result, refused = perform(self._env, attempt, attempt.name in offered)
            self._changes += not refused and self._env.tools[attempt.name].effect != "read"
            call_id = str(entry.get("id") or "")
            if not call_id or call_id in self._ids:
                call_id = f"call{len(self._ids):05}"  # nine letters and digits, which is all that some servers take
            self._ids.add(call_id)
            arguments = to_json(attempt.arguments if isinstance(attempt.arguments, dict) else {}).decode()
            kept = {key: value for key, value in entry.items() if key not in ("name", "arguments", "index")}
            function = {"name": attempt.name, "arguments": arguments}
            echoes.append({**kept, "id": call_id, "type": "function", "function": function})
            results.append({"role": "tool", "tool_call_id": call_id, "content": to_json(result).decode()})
            attempts.append(attempt)
        self.messages += [{"content": None, **_echoed(message), "tool_calls": echoes}, *results]
        return attempts


def perform(env: Environment, attempt: Attempt, offered: bool) -> tuple[Any, bool]:
    """The result of an agent's call, and whether it was refused."""
    if not offered:
        return {"error": f"There is no tool named {attempt.name!r}."}, True
    if not isinstance(attempt.arguments, dict):
        return {"error": "The arguments are not a JSON object."}, True
    return env.call(attempt.name, attempt.arguments)


def as_tool_call(name: str, arguments: Any) -> dict[str, Any]:
    """An entry of an assistant message's `tool_calls`."""
    return {"function": {"name": name, "arguments": arguments}}


def _echoed(message: Message) -> Message:
    """Reasoning and signature fields go back as they came: some servers insist on it."""
    return {key: value for key, value in message.items() if value is not None and key != "tool_calls"} | {
        "role": "assistant"
    }
