"""Parsing the JSON or YAML of a spec."""

import re
from pathlib import Path
from typing import Any

import yaml
from pydantic_core import from_json

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import read_text
from turnsmith.core.jsonl import syntax_fault
from turnsmith.core.limits import DEEPEST, LONGEST_DOCUMENT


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
    text = read_text(path, LONGEST_DOCUMENT)
    try:
        if path.suffix.lower() == ".json":
            return from_json(text)
        _refuse_excess(text)
        return yaml.load(text, _Loader)
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        cause = " ".join(syntax_fault(error).replace('in "<unicode string>", ', "at ").split())
        raise TurnsmithError(f"{path} cannot be parsed: {cause:.300}") from None
    except (LookupError, AttributeError, TypeError, OverflowError):  # PyYAML's answers to `!!bool maybe` and its like
        raise TurnsmithError(f"{path} cannot be parsed: a value is not of the type that its `!!` tag names.") from None


def _refuse_excess(text: str) -> None:
    """The loader recurses in C, where too much nesting ends the process. Each line of aliases can double the size."""
    size, opened, sizes = 0, list[tuple[str | None, int]](), dict[str | None, int]()
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            size += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
            if len(opened) > DEEPEST:
                raise ValueError(f"it is nested more than {DEEPEST} deep")
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = size - start
        elif isinstance(event, yaml.AliasEvent) and (size := size + sizes.get(event.anchor, 1)) > LONGEST_DOCUMENT:
            raise ValueError(f"with its aliases written out, it is above the limit of {LONGEST_DOCUMENT:,} characters")
