"""A catalog: APIs, grouped into tools, which are grouped into categories."""

import hashlib
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic_core import to_json

LONGEST_DESCRIPTION = 1024
"""Characters of a function's description, which is all that some endpoints take."""
Key = tuple[str, str]
"""The names of a tool and of one of its APIs, exactly as the source spells them."""


@dataclass(frozen=True, slots=True)
class Api:
    """One thing that can be called."""

    category: str
    tool: str
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema of an object."""
    result: dict[str, Any] | None = None
    tool_description: str = ""
    writes: bool = False
    """It is not known only to read."""
    domain: str = ""
    """The domain whose tool it is, if it is one."""
    code: Path | None = None
    """ToolBench's `api.py` for its tool."""

    @property
    def key(self) -> Key:
        """What labels and rankings call it."""
        return self.tool, self.name


@dataclass
class ApiCatalog:
    """APIs in a fixed order. Retrievers and agents refer to one by its position."""

    apis: list[Api] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """What could not be used, by reason."""

    @classmethod
    def of(cls, apis: Iterable[Api], skipped: Counter[str] | None = None) -> "ApiCatalog":
        """A catalog without exact repeats. APIs that only share their names are all kept."""
        catalog = cls([], Counter() if skipped is None else skipped)
        seen: dict[tuple[str, str, str], list[Api]] = {}
        for api in apis:
            twins = seen.setdefault((api.category, *api.key), [])
            if any((api.description, api.parameters) == (twin.description, twin.parameters) for twin in twins):
                catalog.skipped["duplicate API"] += 1
            else:
                twins.append(api)
                catalog.apis.append(api)
        return catalog

    @cached_property
    def tree(self) -> dict[str, dict[str, list[int]]]:
        """Positions by category and tool."""
        tree: dict[str, dict[str, list[int]]] = {}
        for position, api in enumerate(self.apis):
            tree.setdefault(api.category, {}).setdefault(api.tool, []).append(position)
        return tree

    @cached_property
    def functions(self) -> list[str]:
        """A name for each API that no other has and that every endpoint accepts."""
        names: dict[str, None] = {}
        for api in self.apis:
            plain = api.name if api.domain else f"{slug(api.name)}_for_{slug(api.tool)}"
            name, tries = plain, 0
            while name in names or not re.fullmatch(r"[\w-]{1,64}", name, re.ASCII):
                mark = zlib.crc32(to_json([api.category, *api.key, tries]))
                name, tries = f"{re.sub(r'[^A-Za-z0-9_-]', '', plain)[:55]}_{mark:08x}", tries + 1
            names[name] = None
        return list(names)

    @cached_property
    def digest(self) -> str:
        """A hash of all that an agent can learn from it."""
        rows = [(a.category, a.key, a.description, a.tool_description, a.parameters, a.result) for a in self.apis]
        return hashlib.sha256(to_json(rows)).hexdigest()[:16]

    def find(self, key: Key) -> int | None:
        """The position of an API. Failing an exact match, case, spacing and punctuation do not matter."""
        exact = self._exact.get(key)
        return self._loose.get((slug(key[0]), slug(key[1]))) if exact is None else exact

    def schema(self, position: int) -> dict[str, Any]:
        """An API in OpenAI's function format."""
        api = self.apis[position]
        about = " ".join(f"{api.tool}: {api.name}. {api.description or api.tool_description}".split())
        function = {"name": self.functions[position], "description": about[:LONGEST_DESCRIPTION]}
        return {"type": "function", "function": function | {"parameters": api.parameters}}

    @cached_property
    def _exact(self) -> dict[Key, int]:
        return {api.key: position for position, api in reversed(list(enumerate(self.apis)))}

    @cached_property
    def _loose(self) -> dict[Key, int]:
        return {(slug(tool), slug(name)): position for (tool, name), position in self._exact.items()}


def slug(name: str) -> str:
    """A name in lower case, with one underscore between its words."""
    return "_".join(re.findall(r"[^\W_]+", name.lower()))
