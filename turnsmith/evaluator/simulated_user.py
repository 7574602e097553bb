"""A customer played by a model, and the ways in which it can spoil an episode."""

import re
from dataclasses import dataclass, field
from typing import Literal

from pydantic_core import to_json

from turnsmith.core.client import Client, Message, text_of
from turnsmith.core.reading import agrees, asks_something
from turnsmith.core.task import Scenario, Task
from turnsmith.evaluator.episode import Episode, calls_in, read_call
from turnsmith.evaluator.users import Said

Manner = Literal["none", "easy", "hard"]
STOP = "[END]"
MOST_STEPS = 6
MANNERS: dict[Manner, str] = {
    "none": "",
    "easy": "You are at ease with technology, patient, and quick to follow clear instructions.",
    "hard": (
        "You are anxious and unused to technology. Jargon and long instructions lose you: you ask for one simple step "
        "at a time, and you give a detail only when you are asked for it."
    ),
}
_BRIEF = """You are a customer writing to a company's support agent. Write only your next message, briefly. {manner}

Why you are getting in touch: {reason}
{then}What you know: {knows}
What you do not know, and must never make up: {does_not_know}.
{preferences}{tools}
{stop} To stop, send {token} on its own. Never send it with a yes: wait until the agent says that the thing is done."""
_TOOLS = "\nYour tools are your own device. Use one only when the agent asks you to, and tell them what it showed."
_PARTICULAR = re.compile(r"[\w.+-]+@[\w.-]*\w|\d[\d,.-]*\d")


class UserFault(Exception):
    """The simulated user went wrong, so the episode says nothing about the agent."""


@dataclass
class SimulatedUser:
    """Sees the scenario, the agent's replies and its own tools, and nothing of the agent's calls."""

    client: Client
    task: Task
    scenario: Scenario
    manner: Manner
    scripted: bool = False
    _messages: list[Message] = field(default_factory=list)

    def __call__(self, episode: Episode, reply: str | None) -> Said | None:
        if reply is None:
            self._messages = [{"role": "system", "content": self._brief()}]
        elif episode.handed_over:
            return None
        self._messages.append(
            {"role": "user", "content": "Hello! How can I help?" if reply is None else reply or "..."}
        )
        for _ in range(MOST_STEPS):
            tools = {"tools": self.task.user_tools} if self.task.user_tools else {}
            message = self.client.complete({"messages": self._messages, **tools}).message
            if not message.get("tool_calls"):
                return self._said(text_of(message), reply)
            calls = [
                read_call(entry, f"call{len(self._messages):03}{n:02}") for n, entry in enumerate(calls_in(message))
            ]
            self._messages.append({**message, "role": "assistant", "tool_calls": [echo for _, echo in calls]})
            for attempt, echo in calls:
                result = to_json(episode.call_as_user(attempt.name, attempt.arguments)).decode()
                self._messages.append({"role": "tool", "tool_call_id": echo["id"], "content": result})
        episode.cut_off("the user kept calling its tools")
        return None

    def _brief(self) -> str:
        later = "".join(f"After that, one at a time: {wish}\n" for wish in self.scenario.then)
        fields = self.scenario.model_dump() | {"then": later, "tools": _TOOLS if self.task.user_tools else ""}
        return _BRIEF.format(**fields, manner=MANNERS[self.manner], token=STOP)

    def _said(self, text: str, reply: str | None) -> Said | None:
        spoken = text.replace(STOP, "").strip()
        if STOP in text and (reply is None or (asks_something(reply) and agrees(spoken))):
            raise UserFault(
                "the user stopped at once" if reply is None else "the user said yes and stopped before the write"
            )
        given = _bare(" ".join(str(m["content"]) for m in self._messages if m["role"] != "assistant"))
        # Small numbers are left alone: a customer may count things.
        if invented := [item for item in _PARTICULAR.findall(spoken) if len(item) > 3 and _bare(item) not in given]:
            raise UserFault(f"the user stated {invented[0]!r}, which is not in its scenario")
        self._messages.append({"role": "assistant", "content": text})
        return None if STOP in text else Said(spoken)


def _bare(text: str) -> str:
    return re.sub(r"\.00\b|[\s,.()-]", "", text.casefold())
