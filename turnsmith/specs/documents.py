"""Parsing the JSON or YAML of a spec."""

import re
from pathlib import Path
from typing import Any

import yaml
from pydantic_core import from_json

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import reading

LARGEST = 100 * 2**20
DEEPEST = 200


class _Loader(yaml.CSafeLoader):
    """OpenAPI is YAML 1.2, in which `no`, `on`, `12:30` and `2027-01-04` are all text."""


_Loader.yaml_implicit_resolvers = {}
for _tag, _pattern, _firsts in (
    ("null", r"~|null|Null|NULL|", [*"~nN", ""]),
    ("bool", r"true|True|TRUE|false|False|FALSE", [*"tTfF"]),
    ("int", r"-?(0|[1-9]\d{0,99})", [*"-0123456789"]),
    ("float", r"-?\d+(\.\d*)?([eE][-+]?\d+)?", [*"-0123456789"]),
    ("merge", "<<", ["<"]),
):
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?!0\\d)(?:{_pattern})$"), _firsts)


def read_document(path: Path) -> Any:
    """The data in a file: JSON if it is named so, and otherwise YAML, of which JSON is nearly a part."""
    with reading(path) as file:
        if path.stat().st_size > LARGEST:
            raise TurnsmithError(f"{path} is larger than the limit of {LARGEST // 2**20} MiB.")
        text = file.read()
    try:
        if path.suffix.lower() == ".json":
            return from_json(text)
        _refuse_depth(text)
        return yaml.load(text, _Loader)
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
        raise TurnsmithError(f"{path} cannot be parsed: {cause:.300}") from None


def _refuse_depth(text: str) -> None:
    """The loader recurses in C, where too much nesting ends the process."""
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST:
            raise ValueError(f"it is nested more than {DEEPEST} deep")
