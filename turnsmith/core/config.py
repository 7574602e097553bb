"""The configuration of a run: everything that decides which tasks come out."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from turnsmith.core.errors import TurnsmithError, explain


class Config(BaseModel):
    """What to generate. Empty `domains` means all the built-in ones, and empty `categories` the multi-turn ones."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    count: int = Field(default=1000, ge=1)
    seed: int = 0
    domains: tuple[str, ...] = ()
    """Names of domains, and paths to Python files that declare some."""
    categories: tuple[str, ...] = ()
    difficulty: tuple[Literal["easy", "medium", "hard"], ...] = ()
    hold_out: tuple[str, ...] = ()
    """What test has and train never does: "shapes", and names of tools and domains."""
    context_tokens: int = Field(default=8000, ge=4000, le=256_000)
    """The size of the long result in a long-context task."""
    personas: str | None = None
    """The path to a JSONL file of personas."""
    writer: Literal["grammar", "llm"] = "grammar"
    model: str | None = None
    """The LLM writer's model."""

    @classmethod
    def of(cls, **settings: Any) -> Self:
        """A configuration, or an error that names the setting at fault."""
        try:
            return cls(**settings)
        except ValidationError as error:
            raise TurnsmithError(f"Invalid setting: {explain(error)}") from None
