"""The one reader of JSON Lines files: tasks, predictions and personas."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from turnsmith.core.errors import TurnsmithError, explain
from turnsmith.core.files import reading

M = TypeVar("M", bound=BaseModel)
LONGEST_LINE = 64 * 2**20


def read_jsonl(path: Path, model: type[M], *, any_case: bool = False) -> Iterator[M]:
    """One record for each line that is not blank. With `any_case`, the case of its keys does not matter."""
    with reading(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                raise TurnsmithError(f"{path}, line {number}: longer than the limit of {LONGEST_LINE:,} characters.")
            if line.strip():
                yield _parse(line, model, any_case, f"{path}, line {number}")


def _parse(line: str, model: type[M], any_case: bool, place: str) -> M:
    try:
        record = from_json(line.strip())
    except ValueError as error:
        raise TurnsmithError(f"{place}: not one JSON object ({str(error).replace('line 1 ', '')}).") from None
    if any_case and isinstance(record, dict):
        record = {key.strip().lower(): value for key, value in record.items()}
    try:
        return model.model_validate(record)
    except ValidationError as error:
        raise TurnsmithError(f"{place}: {explain(error)}") from None
