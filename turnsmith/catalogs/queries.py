"""Requests to be served from a catalog, with the APIs that they need."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field, StringConstraints, ValidationError

from turnsmith.catalogs.catalog import Key
from turnsmith.core.errors import TurnsmithError, explain
from turnsmith.core.jsonl import read_jsonl
from turnsmith.specs.documents import read_document

LONGEST_QUERY = 100_000


class Instruction(BaseModel):
    """One line of a file of queries."""

    query_id: int | str
    query: Annotated[str, StringConstraints(max_length=LONGEST_QUERY)]
    relevant: list[Key] = Field(default=[], validation_alias=AliasChoices("relevant", "relevant APIs", "relevant apis"))
    group: str = ""
    api_list: list[dict[str, Any]] = []
    """The APIs that come with it, each with a `tool_name` and an `api_name`. Not all need be relevant."""
    solvable: bool | None = None
    """Whether those can serve it, if that is already known."""
    writer: str = ""

    @property
    def given(self) -> list[Key]:
        """The APIs that an agent is handed when it does not have to find them."""
        return [(str(api.get("tool_name")), str(api.get("api_name"))) for api in self.api_list] or self.relevant


def read_queries(path: str | Path) -> list[Instruction]:
    """A JSONL file of queries or, if its name ends in `.json`, ToolBench's list of them."""
    path = Path(path)
    if path.suffix.lower() != ".json":
        queries = list(read_jsonl(path, Instruction, any_case=True, held=True))
    elif isinstance(listed := read_document(path), list):
        queries = [_query(entry, f"{path}, query {number}") for number, entry in enumerate(listed, 1)]
    else:
        raise TurnsmithError(f"{path} is not a list of queries.")
    if not queries:
        raise TurnsmithError(f"{path} holds no queries.")
    return queries


def require_distinct_ids(queries: list[Instruction]) -> None:
    """Refuse queries whose results could not be told apart."""
    query_id, count = Counter(str(query.query_id) for query in queries).most_common(1)[0]
    if count > 1:
        raise TurnsmithError(f"{count} queries have the id {query_id}. Give each its own.")


def _query(entry: Any, place: str) -> Instruction:
    try:
        return Instruction.model_validate(entry)
    except ValidationError as error:
        raise TurnsmithError(f"{place}: {explain(error)}") from None
