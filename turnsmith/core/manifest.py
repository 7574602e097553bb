"""What a dataset folder says about itself, in `turnsmith.json`."""

from collections import Counter
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from turnsmith.core.errors import TurnsmithError, explain

FORMAT = 1
MANIFEST = "turnsmith.json"


class Shard(BaseModel):
    """One Parquet file."""

    path: str = Field(pattern=r"^data/[\w-]+\.parquet$")
    rows: int


class Manifest(BaseModel):
    """The format, the origin and the contents of a dataset."""

    format: int = FORMAT
    turnsmith: str = Field(default_factory=lambda: version("turnsmith"))
    origin: str = "generate"
    """The command that made it: "generate", "import" or "review"."""
    seed: int | None = None
    config: dict[str, Any] = {}
    libraries: dict[str, str] = {}
    """The versions of whatever else decides the rows."""
    splits: dict[str, list[Shard]] = {}
    categories: Counter[str] = Counter()
    domains: Counter[str] = Counter()
    writers: Counter[str] = Counter()
    rejects: Counter[str] = Counter()
    """Candidates that were turned down, by reason."""

    @property
    def sizes(self) -> dict[str, int]:
        """The number of tasks in each split."""
        return {split: sum(shard.rows for shard in shards) for split, shards in self.splits.items()}

    @property
    def paths(self) -> list[str]:
        """The shards, whose names hold a hash of their rows."""
        return [shard.path for shards in self.splits.values() for shard in shards]


class _Versioned(BaseModel):
    format: int


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a dataset folder."""
    path = folder / MANIFEST
    if not path.is_file():
        raise TurnsmithError(f"{folder} is not a finished turnsmith dataset: it has no {MANIFEST}.")
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    try:
        if (found := _Versioned.model_validate_json(text).format) > FORMAT:
            raise TurnsmithError(f"{folder} has format {found}, and this turnsmith reads up to {FORMAT}. Upgrade it.")
        return Manifest.model_validate_json(text)
    except ValidationError as error:
        raise TurnsmithError(f"{path} is damaged: {explain(error)}") from None
