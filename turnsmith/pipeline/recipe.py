"""A whole recipe in a TOML file: what to generate, how to run it, and where to publish it."""

import os
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self

from pydantic import Field, ValidationError

from turnsmith.core.client import Endpoint
from turnsmith.core.config import Config, Settings
from turnsmith.core.errors import TurnsmithError, explain
from turnsmith.core.files import read_text
from turnsmith.core.limits import DEEPEST, LONGEST_CONFIG

WORTH_WORKERS = 3000
"""Below this count, starting more processes costs more than it saves."""
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")
"""tomllib takes time and memory by the square of the parts of a dotted key."""


class Push(Settings):
    """The `[push]` table: the options of `turnsmith push`."""

    repo_id: str | None = None
    public: bool = False
    license: str | None = None
    tag: str | None = None


class Recipe(Config):
    """The options of `turnsmith generate`, by the same names."""

    out: Path = Path("outputs/dataset")
    workers: int | None = None
    cluster: str | None = None
    shards: str | None = Field(default=None, repr=False)
    base_url: str | None = Field(default=None, repr=False)
    concurrency: int = 8
    cache: Path | None = None
    extra: dict[str, Any] = Field(default={}, repr=False)
    timeout: float = Field(default=300, gt=0)
    retries: int = Field(default=8, ge=0)
    push: Push = Push()

    @classmethod
    def read(cls, path: str | Path | None, **overrides: Any) -> Self:
        """The recipe in a file, if there is one, with some settings overridden."""
        settings = _known(_toml(Path(path)), cls, Path(path)) if path else {}
        try:
            cls(**settings)
        except ValidationError as error:
            raise TurnsmithError(f"{path}: {explain(error)}") from None
        return cls.of(**settings | overrides)

    @property
    def config(self) -> Config:
        """The part that decides the rows."""
        return Config(**self.model_dump(include=set(Config.model_fields), exclude_unset=True))

    def arguments(self) -> dict[str, Any]:
        """The recipe as arguments: `turnsmith.generate(**recipe.arguments())`."""
        if self.base_url and not self.model:
            raise TurnsmithError("--base-url needs --model.")
        many = self.count >= WORTH_WORKERS and not self.model
        return {
            "config": self.config,
            "workers": self.workers if self.workers is not None else min(os.cpu_count() or 1, 8) if many else 1,
            "endpoint": (self.model and Endpoint(self.model, self.base_url, self.timeout, self.retries, self.extra))
            or None,
            **self.model_dump(include={"out", "concurrency", "cache", "shards"}),
        }


def _toml(path: Path) -> dict[str, Any]:
    text = read_text(path, LONGEST_CONFIG)
    too_deep = TurnsmithError(f"{path} is nested more than {DEEPEST} deep.")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise TurnsmithError(f"{path} is not TOML: {error}.") from None
    if not table:
        raise TurnsmithError(f"{path} holds no settings.")
    if _depth(table) > DEEPEST:
        raise too_deep
    return table


def _depth(table: dict[str, Any]) -> int:
    depth, level = 0, list[Any]([table])
    while level := [node for node in level if isinstance(node, dict | list)]:
        depth, level = depth + 1, [v for node in level for v in (node.values() if isinstance(node, dict) else node)]
    return depth


def _known(table: dict[str, Any], model: type[Settings], path: Path, prefix: str = "") -> dict[str, Any]:
    """The table with its keys spelled as the model's. Hyphens and capitals do not matter."""
    settings: dict[str, Any] = {}
    for key, value in table.items():
        name = key.lower().replace("-", "_")
        if name not in model.model_fields:
            close = get_close_matches(name, model.model_fields, 1)
            hint = f"Did you mean {close[0]!r}?" if close else f"The keys are {', '.join(model.model_fields)}."
            raise TurnsmithError(f"{path}: unknown key {prefix + key!r}. {hint}")
        if name in settings:
            raise TurnsmithError(f"{path}: {prefix + name!r} is given twice.")
        settings[name] = _known(value, Push, path, "push.") if name == "push" and isinstance(value, dict) else value
    return settings
