"""The episode loop, which every kind of agent goes through."""

from collections.abc import Callable, Container
from copy import copy
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from turnsmith.core.client import Message, text_of
from turnsmith.core.environment import Domains, Environment
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task, tool_name
from turnsmith.evaluator.modes import Mode, PolicyStyle
from turnsmith.evaluator.transcript import Attempt, OutsideCall, Played, Transcript
from turnsmith.evaluator.users import User, default_user

CALLS_PER_STEP = 10
"""A turn also ends once it has had this many calls for each step that it is allowed."""


@dataclass(frozen=True)
class Rules:
    """How episodes are played."""

    max_steps: int = 20
    """Messages from the agent in one turn."""
    replay_history: bool = False
    """Start each turn from the reference's calls and replies, as ToolTalk does, so that a mistake does not spread."""
    max_turns: int = 60
    """Turns of a conversation with a user who follows no script."""
    mode: Mode = "default"
    policy: PolicyStyle = "plain"


@dataclass(frozen=True)
class Checkpoint:
    """A moment within a turn."""

    env: Environment
    messages: list[Message]
    played: Played
    steps: int
    changes: int
    handed_over: bool


class Episode:
    """One attempt at a task. `messages` and `tools` are all that the agent may see; `step` takes its next message."""

    def __init__(self, task: Task, domains: Domains, rules: Rules, trial: int = 0, user: User | None = None) -> None:
        self._task, self._domains, self._rules, self._user = task, domains, rules, user or default_user(task)
        self.transcript = Transcript(id=task.id, turns=[], alone=rules.mode == "no-user")
        self.trial, self.done, self.handed_over = trial, False, False
        self.steps = self.changes = 0
        self.messages: list[Message]
        self._users_calls: list[Attempt] = []
        self.catalog: Callable[[Attempt], OutsideCall] | None = None
        """Answers the calls to tools that an agent has added to `tools`, and that are not the task's."""
        self._restart()
        self._hear(None)

    @property
    def turn(self) -> int:
        """The number of the current turn, from 0."""
        return len(self.transcript.turns) - 1

    @property
    def steps_left(self) -> int:
        """Messages that the agent may still send in this turn. With no user, all of the work falls in one."""
        return self._rules.max_steps * (3 if self.transcript.alone else 1) - self.steps

    def showing(self, messages: list[Message], tools: list[dict[str, Any]]) -> "Episode":
        """The episode with something else in view, for an agent to show to the model that it drives."""
        view = copy(self)
        view.messages, view.tools = messages, tools
        return view

    def checkpoint(self) -> Checkpoint:
        """A moment to come back to, as long as the user has not spoken since."""
        played = _copied(self.transcript.turns[-1])
        return Checkpoint(self.env.copy(), list(self.messages), played, self.steps, self.changes, self.handed_over)

    def restore(self, moment: Checkpoint) -> None:
        """Undo all that followed a moment: in the state, in the conversation and in the transcript."""
        self.env, self.messages = moment.env.copy(), list(moment.messages)
        self.transcript.turns[-1] = _copied(moment.played)
        self.steps, self.changes, self.handed_over = moment.steps, moment.changes, moment.handed_over

    def aside(self, message: Message, entry: Any, result: Any) -> None:
        """Put in the conversation one call of a message that the agent has answered itself, such as a search."""
        echo = read_call(entry, nth_id(len(self._ids)), self._ids)[1]
        self._ids.add(echo["id"])
        self.messages += [{"content": None, **_echoed(message), "tool_calls": [echo]}, _result(echo, result)]

    def step(self, message: Message) -> None:
        """Run the calls in an assistant message or, if it has none, let the user answer it."""
        played, text = self.transcript.turns[-1], text_of(message)
        self.steps += 1
        if text:
            played.reply = f"{played.reply}\n{text}".lstrip()
        if listed := calls_in(message):
            played.calls += self._run(message, listed)
            most_calls = (self.steps + self.steps_left) * CALLS_PER_STEP
            if self.steps_left <= 0 or len(played.calls) + len(played.outside) > most_calls:
                self.cut_off("the agent reached the step limit")
        else:
            self.messages.append({**_echoed(message), "content": message.get("content") or ""})
            self._hear(text)

    def call_as_user(self, name: str, arguments: Any) -> Any:
        """Use one of the user's own tools. The agent sees only what the user then says."""
        attempt = Attempt(name=name, arguments=arguments, actor="user")
        offered = name in self.env.tools and bool(self.env.tools[name].label)
        self._users_calls += [attempt] if offered else []
        return perform(self.env, attempt, offered)[0]

    def cut_off(self, reason: str) -> None:
        """End the episode at a limit."""
        self.transcript.cut_off, self.done = reason, True

    def _restart(self) -> None:
        self.env = Environment.start(self._task, self._domains)
        self.messages = [{"role": "system", "content": self._task.system}] if self._task.system else []
        self._ids: set[str] = set()

    def _hear(self, reply: str | None) -> None:
        """Let the user speak, which opens a turn unless it is only a go-ahead."""
        said, scripted = self._user(self, reply), self._user.scripted
        calls, self._users_calls = self._users_calls, []
        if said is None:
            self.done = True
            self.transcript.turns += [Played(calls=calls, heard="")] if calls or reply is None else []
            return
        if said.go_ahead:
            self.transcript.turns[-1].go_ahead = True
        else:
            if scripted and self._rules.replay_history:
                self._replay_reference()
            self.transcript.turns.append(Played(calls=calls, heard=None if scripted else said.text))
            self.tools = self.own_tools = self._task.offered(self.turn) if scripted else self._task.tools
            self.steps = self.changes = 0
        self.messages.append({"role": "user", "content": said.text})
        if not scripted and self.turn >= self._rules.max_turns:
            self.cut_off("the conversation reached the limit on turns")

    def _replay_reference(self) -> None:
        self._restart()
        self.tools = self.own_tools = self._task.tools
        for turn in self._task.turns[: self.turn + 1]:
            self.messages.append({"role": "user", "content": turn.user})
            for call in turn.calls:
                self._run({}, [as_tool_call(call.name, call.arguments)])
            self.messages.append({"role": "assistant", "content": turn.reply})

    def _run(self, message: Message, listed: list[Any]) -> list[Attempt]:
        attempts, echoes, results = [], [], []
        offered = set(map(tool_name, self.tools))
        for entry in listed[: self._rules.max_steps * CALLS_PER_STEP + 1]:
            attempt, echo = read_call(entry, nth_id(len(self._ids)), self._ids)
            if outside := self._outside(attempt, attempt.name in offered):
                self.transcript.turns[-1].outside.append(outside)
                result = outside.result
            else:
                result, refused = perform(self.env, attempt, attempt.name in offered)
                if not refused:
                    self.changes += self.env.tools[attempt.name].effect != "read"
                    self.handed_over |= self.env.tools[attempt.name].ends
                attempts.append(attempt)
            self._ids.add(echo["id"])
            echoes.append(echo)
            results.append(_result(echo, result))
        self.messages += [{"content": None, **_echoed(message), "tool_calls": echoes}, *results]
        return attempts

    def _outside(self, attempt: Attempt, offered: bool) -> OutsideCall | None:
        """A call that the scorer must not replay: to a tool that is on offer or is the task's, but is not both."""
        if self.catalog is None or offered == (attempt.name in map(tool_name, self.own_tools)):
            return None
        if offered:
            return self.catalog(attempt)
        result = perform(self.env, attempt, offered)[0]
        return OutsideCall(
            name=attempt.name, arguments=attempt.arguments, result=result, origin="refused", offered=False
        )


def read_call(entry: Any, spare_id: str, taken: Container[str] = ()) -> tuple[Attempt, dict[str, Any]]:
    """An entry of `tool_calls` however a server sent it, and the same in the one form that they all accept back."""
    entry = entry if isinstance(entry, dict) else {}
    function = entry["function"] if isinstance(entry.get("function"), dict) else entry
    attempt = Attempt(name=str(function.get("name") or ""), arguments=function.get("arguments"))
    call_id = str(entry.get("id") or "")
    arguments = to_json(attempt.arguments if isinstance(attempt.arguments, dict) else {}).decode()
    echo = {key: value for key, value in entry.items() if key not in ("name", "arguments", "index")}
    echo["id"] = call_id if call_id and call_id not in taken else spare_id
    return attempt, echo | {"type": "function", "function": {"name": attempt.name, "arguments": arguments}}


def perform(env: Environment, attempt: Attempt, offered: bool) -> tuple[Any, bool]:
    """The result of an agent's call, and whether it was refused."""
    if not offered:
        return {"error": f"There is no tool named {attempt.name!r}."}, True
    if not isinstance(attempt.arguments, dict):
        return {"error": "The arguments are not a JSON object."}, True
    return env.call(attempt.name, attempt.arguments)


def nth_id(made: int) -> str:
    """The id of a call that comes without one: nine letters and digits, which is all that some servers take."""
    return f"call{made:05}"


def as_tool_call(name: str, arguments: Any) -> dict[str, Any]:
    """An entry of an assistant message's `tool_calls`."""
    return {"function": {"name": name, "arguments": arguments}}


def as_message(reply: object) -> Message:
    """What a user's own agent gives: an assistant message, as a dict or an SDK's object, or just its text."""
    if isinstance(reply, BaseModel):
        return reply.model_dump(exclude_none=True)
    if not isinstance(reply, str | dict):
        raise TurnsmithError(f"The agent returned a {type(reply).__name__}, not an assistant message or text.")
    return {"content": reply} if isinstance(reply, str) else reply


def calls_in(message: Message) -> list[Any]:
    """The entries of a message's `tool_calls`, which some servers send bare."""
    listed = message.get("tool_calls") or []
    return listed if isinstance(listed, list) else [listed]


def _result(echo: dict[str, Any], result: Any) -> Message:
    return {"role": "tool", "tool_call_id": echo["id"], "content": to_json(result).decode()}


def _copied(played: Played) -> Played:
    return played.model_copy(update={"calls": list(played.calls), "outside": list(played.outside)})


def _echoed(message: Message) -> Message:
    """Reasoning and signature fields go back as they came: some servers insist on it."""
    return {key: value for key, value in message.items() if value is not None and key != "tool_calls"} | {
        "role": "assistant"
    }
