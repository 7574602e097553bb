"""An export as a `datasets.Dataset` whose numbers are exactly the file's."""

import json
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import RootModel

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.extras import needs_extra
from turnsmith.core.jsonl import read_jsonl

with needs_extra("train"):
    from datasets import Dataset, Features, Json, List, Value
    from datasets.features.features import register_feature

_CHATS = ("messages", "prompt", "completion", "chosen", "rejected")


@dataclass
class ExactJson(Json):
    """The parser behind `Json` reads 0.3 as 0.30000000000000004, and its writer keeps only ten decimals."""

    _type: str = field(default="ExactJson", init=False, repr=False)

    def encode_example(self, example_data: Any) -> Any:
        return example_data if isinstance(example_data, str) else json.dumps(example_data)

    def decode_example(self, example_data: str, token_per_repo_id: object = None) -> Any:
        return json.loads(example_data)


with warnings.catch_warnings(action="ignore"):  # that it is experimental, which a user can do nothing about
    register_feature(ExactJson, "ExactJson")


def load_export(path: str | Path) -> Dataset:
    """A `trl`, `trl-completion` or `preference` export, in memory and ready for TRL's trainers."""
    columns: dict[str, list[Any]] = {}
    for row in read_jsonl(Path(path), RootModel[dict[str, Any]]):
        chats = {name: list(map(json.dumps, row.root[name])) for name in _CHATS if isinstance(row.root.get(name), list)}
        # TRL takes the tools as JSON text.
        cells = {"id": row.root.get("id"), "tools": json.dumps(row.root.get("tools")), **chats}
        if not chats or (columns and columns.keys() != cells.keys()):
            raise TurnsmithError(f"{path} is not a trl, trl-completion or preference export.")
        for name, cell in cells.items():
            columns.setdefault(name, []).append(cell)
    if not columns:
        raise TurnsmithError(f"{path} holds no rows.")
    features = Features({name: List(ExactJson()) if name in _CHATS else Value("string") for name in columns})
    return Dataset.from_dict(columns, features=features)
