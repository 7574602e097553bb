"""What a dataset folder says about itself, in `turnsmith.json`."""

import json
from collections import Counter
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from turnsmith.core.errors import TurnsmithError, explain
from turnsmith.core.files import read_text

FORMAT = 1
MANIFEST = "turnsmith.json"
UNFINISHED = ".shards"
"""Where a generation keeps its work until the dataset is whole."""


class Shard(BaseModel):
    """One Parquet file."""

    path: str = Field(pattern=r"^data/[\w-]+\.parquet$")
    rows: int


class Origin(BaseModel):
    """How a dataset was made."""

    origin: str = "generate"
    """The command that made it. Empty for a JSONL file."""
    config: dict[str, Any] = {}
    """That command's settings. A dataset among them has the name of one of the manifest's `inputs`."""


class Input(Origin):
    """A dataset that another was made from."""

    name: str
    """A Hub id and commit, a file's name, or a hash of a folder's rows. Never a path."""
    digest: str
    avoided: bool = False
    """It only decided what was left out."""


class Manifest(Origin):
    """The format, the origin and the contents of a dataset."""

    format: int = FORMAT
    turnsmith: str = Field(default_factory=lambda: version("turnsmith"))
    seed: int | None = None
    inputs: list[Input] = []
    """Every dataset that led to this one, the earliest first."""
    job: str = ""
    """For a generated dataset: a hash of the settings, files and code that decide its rows."""
    libraries: dict[str, str] = {}
    """The versions of whatever else decides the rows."""
    splits: dict[str, list[Shard]] = {}
    categories: Counter[str] = Counter()
    domains: Counter[str] = Counter()
    writers: Counter[str] = Counter()
    rejects: Counter[str] = Counter()
    """Candidates that were turned down, by reason."""

    def add_inputs(self, inputs: list[Input]) -> str:
        """Record a dataset after those that led to it. Returns its name."""
        known = set(map(_content, self.inputs))
        self.inputs += [step for step in inputs if _content(step) not in known]
        return inputs[-1].name

    def lineage(self) -> list[Origin]:
        """The steps that gave it tasks, ending with its own."""
        return [*(step for step in self.inputs if not step.avoided), self]

    @property
    def sizes(self) -> dict[str, int]:
        """The number of tasks in each split."""
        return {split: sum(shard.rows for shard in shards) for split, shards in self.splits.items()}

    @property
    def paths(self) -> list[str]:
        """The shards, whose names hold a hash of their rows."""
        return [shard.path for shards in self.splits.values() for shard in shards]


def _content(step: Input) -> str:
    return json.dumps(step.model_dump(mode="json"), sort_keys=True)


class _Versioned(BaseModel):
    format: int


def read_manifest(folder: Path, name: str = "") -> Manifest:
    """The manifest of a dataset folder."""
    path = folder / MANIFEST
    if not path.is_file():
        hint = " The command that began it will finish it." * (folder / UNFINISHED).is_dir()
        raise TurnsmithError(f"{folder} is not a finished turnsmith dataset: it has no {MANIFEST}.{hint}")
    text, name = read_text(path), name or str(folder)
    try:
        if (found := _Versioned.model_validate_json(text).format) > FORMAT:
            raise TurnsmithError(f"{name} has format {found}, and this turnsmith reads up to {FORMAT}. Upgrade it.")
        return Manifest.model_validate_json(text)
    except ValidationError as error:
        raise TurnsmithError(f"{MANIFEST} of {name} is damaged: {explain(error)}") from None
