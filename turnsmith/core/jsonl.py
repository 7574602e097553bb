"""The one reader of JSON Lines files: tasks, predictions and personas."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from turnsmith.core.errors import TurnsmithError, explain
from turnsmith.core.files import reading
from turnsmith.core.limits import DEEPEST, LONGEST_LINE, MOST_LINES

M = TypeVar("M", bound=BaseModel)


def read_jsonl(path: Path, model: type[M], *, any_case: bool = False, held: bool = False) -> Iterator[M]:
    """One record for each line that is not blank. With `any_case`, the case of its keys does not matter.

    `held` says that the caller keeps them all, so that a file with too many is refused before any is parsed.
    """
    with reading(path) as file:
        if held and path.stat().st_size > MOST_LINES and _has_too_many_lines(path):
            raise TurnsmithError(f"{path} has more lines than the limit of {MOST_LINES:,}.")
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                raise TurnsmithError(f"{path}, line {number}: longer than the limit of {LONGEST_LINE:,} characters.")
            if line.strip():
                yield _parse(line, model, any_case, f"{path}, line {number}")


def syntax_fault(error: Exception) -> str:
    """What the JSON parser found wrong, with its limit on nesting put in words."""
    return str(error).replace("recursion limit exceeded", f"it is nested more than {DEEPEST} deep")


def _has_too_many_lines(path: Path) -> bool:
    with path.open("rb") as file:
        counts = (block.count(b"\n") for block in iter(lambda: file.read(2**20), b""))
        return any(lines > MOST_LINES for lines in accumulate(counts))


def _parse(line: str, model: type[M], any_case: bool, place: str) -> M:
    try:
        record = from_json(line.strip())
    except ValueError as error:
        raise TurnsmithError(f"{place}: not one JSON object ({syntax_fault(error).replace('line 1 ', '')}).") from None
    if any_case and isinstance(record, dict):
        record = {key.strip().lower(): value for key, value in record.items()}
    try:
        return model.model_validate(record)
    except ValidationError as error:
        raise TurnsmithError(f"{place}: {explain(error)}") from None
