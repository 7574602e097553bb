"""Replies that real APIs once gave: a JSONL file, or a folder in the layout of StableToolBench's cache."""

import ast
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from turnsmith.catalogs.catalog import Api, Key, loose_key
from turnsmith.catalogs.toolbench import standard_name
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.jsonl import read_jsonl
from turnsmith.specs.documents import read_document


class Recording(BaseModel):
    """One call and its reply."""

    tool_name: str
    api_name: str
    arguments: dict[str, Any] = {}
    response: Any


class Recordings:
    """The order of arguments, the case of their names, and 5 against "5" do not matter."""

    def __init__(self, path: Path) -> None:
        self._folder = path if path.is_dir() else None
        self._calls: dict[Key, dict[str, Recording]] = {}
        for recording in () if self._folder else read_jsonl(path, Recording, any_case=True, held=True):
            calls = self._calls.setdefault(loose_key((recording.tool_name, recording.api_name)), {})
            calls[_signature(recording.arguments)] = recording

    def find(self, api: Api, arguments: Mapping[str, Any]) -> Recording | None:
        """The recording of a call."""
        return self._of(api).get(_signature(arguments))

    def examples(self, api: Api) -> list[Recording]:
        """A few of an API's recordings."""
        return list(self._of(api).values())[:3]

    def _of(self, api: Api) -> dict[str, Recording]:
        if self._folder is None:
            return self._calls.get(loose_key(api.key), {})
        category = re.sub(r"[\W_]+", "_", api.category)
        path = self._folder / category / f"{standard_name(api.tool)}_for_{category}" / f"{standard_name(api.name)}.json"
        there = os.path.isfile(path)  # noqa: PTH113  (Path.is_file raises if an API's name is too long for a file)
        if not isinstance(kept := read_document(path) if there else {}, dict):
            raise TurnsmithError(f"{path} is not an object of replies by their arguments.")
        calls = {}
        for text, reply in kept.items():
            if (arguments := _literal(text)) is not None and isinstance(reply, dict):
                response = {"error": reply["error"]} if reply.get("error") else reply.get("response")
                recording = Recording(tool_name=api.tool, api_name=api.name, arguments=arguments, response=response)
                calls[_signature(arguments)] = recording
        return calls


def _literal(text: str) -> dict[str, Any] | None:
    """That cache's keys are dictionaries as Python prints them."""
    try:
        arguments = {str(name): value for name, value in ast.literal_eval(text).items()}
        to_json(arguments, fallback=str)  # Python can write what JSON cannot, and so what no call can hold
        return arguments
    except (ValueError, SyntaxError, AttributeError, TypeError, OverflowError, RecursionError, MemoryError):
        return None


def _signature(arguments: Mapping[str, Any]) -> str:
    return str(sorted((standard_name(name) or name, _plain(value)) for name, value in arguments.items()))


def _plain(value: Any) -> str:
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    return value if isinstance(value, str) else to_json(value, fallback=str).decode()
