"""A task as a Parquet row.

Anything whose shape varies from task to task is JSON text: Arrow would pad unlike objects with nulls, and the
`Json` feature of `datasets` changes floats.
"""

from functools import lru_cache
from typing import Any

import pyarrow as pa
from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task, Turn

Row = dict[str, Any]

_TEXT, _COUNT = pa.string(), pa.int32()
_JSON_COLUMNS = ("tools", "initial_config", "turns")
SCHEMA = pa.schema(
    {
        "id": _TEXT,
        "split": _TEXT,
        "category": _TEXT,
        "variant": _TEXT,
        "domains": pa.list_(_TEXT),
        "persona": pa.struct({"name": _TEXT, "age": _COUNT, "occupation": _TEXT, "style": _TEXT, "about": _TEXT}),
        "difficulty": pa.struct({"level": _TEXT, "turns": _COUNT, "hidden_steps": _COUNT, "look_alikes": _COUNT}),
        "writer": _TEXT,
        "system": _TEXT,
        **dict.fromkeys(_JSON_COLUMNS, _TEXT),
        "extra": _TEXT,
    }
)
_TURNS = TypeAdapter(list[Turn])
_TOOLS = TypeAdapter(list[dict[str, Any]])
_COLUMNS = set(SCHEMA.names) - {"extra"}


def to_row(task: Task, tools: str = "") -> Row:
    """The row of a task. `extra` holds every field that has no column. `tools` is their JSON, if it is at hand."""
    row = task.model_dump(include=_COLUMNS.difference(_JSON_COLUMNS))
    for column in ("persona", "difficulty"):
        for name, value in (row[column] or {}).items():
            if type(value) is int and not -(2**31) <= value < 2**31:
                raise TurnsmithError(f"Task {task.id} cannot be stored: {column}.{name} does not fit in 32 bits.")
    row["tools"], row["initial_config"] = tools or to_json(task.tools).decode(), to_json(task.initial_config).decode()
    row["turns"] = _TURNS.dump_json(task.turns, exclude_defaults=True).decode()
    row["extra"] = task.model_dump_json(exclude=_COLUMNS, exclude_defaults=True)
    return row


def from_row(row: Row) -> Task:
    """The task in a row, exactly as it was written."""
    parsed = {"tools": [], "initial_config": from_json(row["initial_config"]), "turns": from_json(row["turns"])}
    task = Task.model_validate({**{name: row[name] for name in _COLUMNS}, **parsed, **from_json(row["extra"])})
    task.tools = list(_tools(row["tools"]))
    return task


@lru_cache(maxsize=128)
def _tools(text: str) -> list[dict[str, Any]]:
    """Schemas are most of a row and seldom differ, so tasks share them, as they do when they are made."""
    return _TOOLS.validate_json(text)
