"""What the scorer says about an episode."""

from typing import Any, Literal

from pydantic import BaseModel, Field

Failure = Literal[
    "premature_call",
    "wrong_tool",
    "wrong_argument",
    "missed_step",
    "harmful_write",
    "did_not_ask",
    "wrong_answer",
    "step_limit",
    "unanswered",
    "unsolvable",
]

Fault = tuple[Failure, list[str]]
"""A kind of failure, and the reasons in words."""


class Outcome(BaseModel):
    """One of the agent's calls, and what came of it."""

    name: str
    arguments: Any
    result: Any
    refused: bool = False
    actor: Literal["assistant", "user"] = "assistant"
    origin: str | None = Field(default=None, exclude_if=lambda origin: origin is None)
    """For a catalog's API: where the result came from."""


class TurnScore(BaseModel):
    """One turn. A failed one has a kind of failure, and the reasons in words."""

    passed: bool
    failure: Failure | None = None
    reasons: list[str] = Field(default_factory=list)  # pydantic would deep-copy a plain default
    calls: list[Outcome] = Field(default_factory=list)
    reply: str = ""
    go_ahead: bool = False


class Matches(BaseModel):
    """The agent's calls set against the reference's, one to one: the counts behind ToolTalk's metrics."""

    reference: int = 0
    predicted: int = 0
    matched: int = 0
    actions: int = 0
    """Predicted calls that are not reads."""
    incorrect_actions: int = 0
    """Those of them that match nothing and were not refused."""


class Score(BaseModel):
    """A task passes when all its turns do."""

    passed: bool
    turns: list[TurnScore]
    matches: Matches
