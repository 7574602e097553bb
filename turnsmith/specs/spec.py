"""What an API's description says, whichever format it came in."""

from dataclasses import dataclass, field
from typing import Any

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.limits import LARGEST_API, MOST_PARAMETERS
from turnsmith.core.tool_names import LONGEST_NAME, legible

Schema = dict[str, Any]


@dataclass
class Operation:
    """One thing that can be called. An MCP tool has neither a method nor a path."""

    name: str
    description: str
    parameters: Schema
    """An object with one property for each path, query and body parameter, and no references."""
    result: Schema | None = None
    method: str = ""
    path: str = ""
    in_query: frozenset[str] = frozenset()
    fault: str = ""
    """Why it cannot be used, if `parameters` is not all that it takes or is too many."""
    size: int = 0
    """About how many characters its schemas come to when they are written out."""


@dataclass
class Spec:
    """An API. Its operations have distinct names that any chat API accepts."""

    title: str
    description: str
    operations: list[Operation]
    unresolved: list[str] = field(default_factory=list)
    """References to other files or addresses, which are never fetched, and to nothing."""

    def __post_init__(self) -> None:
        taken: set[str] = set()
        for operation in self.operations:
            route = f"{operation.method} {operation.path.replace('{', 'by_')}"
            name = next(filter(None, map(legible, (operation.name, route, "operation"))))
            operation.name = unused(name, taken, LONGEST_NAME)
            if len(operation.parameters.get("properties", ())) > MOST_PARAMETERS:
                operation.fault = f"it has more parameters than the limit of {MOST_PARAMETERS:,}"


def unused(name: str, taken: set[str], longest: int = 200) -> str:
    """The name, cut to length and numbered if it is taken. It is then taken."""
    found, number = name[:longest], 1
    while found in taken:
        # A run of clashes starts from the number taken, so that it does not count up from 2 each time.
        number = 2 if number == 1 else max(number + 1, len(taken) if number > 9 else 0)
        found = f"{name[: longest - len(str(number)) - 1]}_{number}"
    taken.add(found)
    return found


def refuse_too_large(size: int, source: object) -> None:
    """A small file can describe a vast API, since its operations share their parts."""
    if size > LARGEST_API:
        raise TurnsmithError(
            f"Written out, the operations of {source} are longer than the limit of {LARGEST_API:,} characters."
        )
