"""What an agent did in a task. A prediction is a transcript, and so is a task."""

from typing import Any

from pydantic import BaseModel, field_validator

from turnsmith.core.client import json_in


class Attempt(BaseModel):
    """One call by the agent. Arguments that are not a JSON object stay as they were given."""

    name: str
    arguments: Any = {}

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


class Played(BaseModel):
    """The agent's part of one turn."""

    calls: list[Attempt] = []
    reply: str | None = ""
    go_ahead: bool = False
    """The agent stopped to confirm, and was told to go ahead."""
    cut_off: bool = False
    """The agent reached the step limit."""


class Transcript(BaseModel):
    """The agent's part of a conversation. Turns that it lacks count as silent."""

    id: str
    turns: list[Played]
