"""The configuration of a run: everything that decides which tasks come out."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from turnsmith.core.errors import TurnsmithError, explain


class Settings(BaseModel):
    """Settings that a user gives. None is ignored, and none changes afterwards."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def of(cls, **settings: Any) -> Self:
        """The settings, or an error that names the one at fault."""
        try:
            return cls(**settings)
        except ValidationError as error:
            raise TurnsmithError(f"Invalid setting: {explain(error)}") from None

    @field_validator("*", mode="before")
    @classmethod
    def _as_typed(cls, value: Any, info: ValidationInfo) -> Any:
        """A list may be one text with commas, as on the command line."""
        if isinstance(value, str) and cls.model_fields[info.field_name or ""].default == ():
            value = [*filter(None, map(str.strip, value.split(",")))]
        if info.field_name in ("categories", "difficulty") and isinstance(value, list | tuple):
            return [item.lower() if isinstance(item, str) else item for item in value]
        return value


class Config(Settings):
    """What to generate. Empty `domains` means all the built-in ones, and empty `categories` the multi-turn ones."""

    count: int = Field(default=1000, ge=1)
    seed: int = 0
    domains: tuple[str, ...] = ()
    """Names of domains, and paths to Python files that declare some."""
    categories: tuple[str, ...] = ()
    difficulty: tuple[Literal["easy", "medium", "hard"], ...] = ()
    hold_out: tuple[str, ...] = ()
    """What test has and train never does: "shapes", "phrasings", and names of tools and domains."""
    context_tokens: int = Field(default=8000, ge=4000, le=256_000)
    """The size of the long result in a long-context task."""
    personas: str | None = None
    """The path to a JSONL file of personas."""
    writer: Literal["grammar", "llm"] = "grammar"
    model: str | None = None
    """The LLM writer's model."""
    extend: str | None = None
    """A dataset whose tasks come first, followed by `count` new ones. Its settings are the defaults."""
    avoid: tuple[str, ...] = ()
    """Datasets whose tasks are not to be repeated."""
