"""What an agent did in a task. A prediction is a transcript, and so is a task."""

from typing import Any, Literal

from pydantic import BaseModel, Field, field_validator

from turnsmith.core.client import json_in


class Attempt(BaseModel):
    """One call, by the agent or by the user. Arguments that are not a JSON object stay as they were given."""

    name: str
    arguments: Any = {}
    actor: Literal["assistant", "user"] = "assistant"

    @field_validator("arguments")
    @classmethod
    def _parsed(cls, arguments: Any) -> Any:
        if arguments is None or not isinstance(arguments, str):
            return {} if arguments is None else arguments
        try:
            parsed = json_in(arguments or "{}")
        except ValueError:
            return arguments
        return parsed if isinstance(parsed, dict) else arguments


class OutsideCall(BaseModel):
    """A call that the task's own environment never saw: to a catalog's API, or to a tool that was not yet found."""

    name: str
    arguments: Any
    result: Any
    origin: str
    """Where the result came from."""
    writes: bool = False
    offered: bool = True


class Played(BaseModel):
    """The agent's part of one turn."""

    calls: list[Attempt] = Field(default_factory=list)  # pydantic would deep-copy a plain default
    reply: str | None = ""
    go_ahead: bool = False
    """The agent stopped to confirm, and was told to go ahead."""
    heard: str | None = None
    """What the user said, when they were not following the task's turns."""
    outside: list[OutsideCall] = Field(default_factory=list)


class Transcript(BaseModel):
    """The agent's part of a conversation. Turns that it lacks count as silent."""

    id: str
    turns: list[Played]
    cut_off: str = ""
    """Which limit ended the episode in its last turn, if one did."""
    alone: bool = False
    """There was no user to ask for consent."""
