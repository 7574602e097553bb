"""A catalog: APIs, grouped into tools, which are grouped into categories."""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from turnsmith.core.tool_names import hashed, is_accepted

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
        firsts: dict[tuple[str, ...], Api] = {}
        marks: dict[tuple[str, ...], set[bytes]] = {}
        for api in apis:
            name = api.category, *api.key
            if name in firsts:  # names seldom repeat, so only then are the schemas looked at
                seen = marks[name] = marks.get(name) or {_mark(firsts[name])}
                if (mark := _mark(api)) in seen:
                    catalog.skipped["duplicate API"] += 1
                    continue
                seen.add(mark)
            firsts.setdefault(name, api)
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
        tries: Counter[tuple[str, ...]] = Counter()
        for api in self.apis:
            name = plain = api.name if api.domain else f"{slug(api.name)}_for_{slug(api.tool)}"
            while name in names or not is_accepted(name):
                twins = plain, api.category, *api.key
                name = hashed(plain, to_json([api.category, *api.key, tries[twins]]), "")
                tries[twins] += 1
            names[name] = None
        return list(names)

    @cached_property
    def digest(self) -> str:
        """A hash of all that an agent can learn from it."""
        digest = hashlib.sha256(b"[")
        for position, a in enumerate(self.apis):  # the JSON of the whole list, without holding it
            row = a.category, a.key, a.description, a.tool_description, a.parameters, a.result
            digest.update(b"," * bool(position) + to_json(row))
        digest.update(b"]")
        return digest.hexdigest()[:16]

    def find(self, key: Key) -> int | None:
        """The position of an API. Failing an exact match, case, spacing and punctuation do not matter."""
        exact = self._exact.get(key)
        return self._loose.get(loose_key(key)) if exact is None else exact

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
        return {loose_key(key): position for key, position in self._exact.items()}


def loose_key(key: Key) -> Key:
    """A key without case, spacing or punctuation, and however its accents were encoded."""
    tool, name = (slug(unicodedata.normalize("NFKC", part)) for part in key)
    return tool, name


def _mark(api: Api) -> bytes:
    return hashlib.sha256(json.dumps([api.description, api.parameters], sort_keys=True, default=str).encode()).digest()


def slug(name: str) -> str:
    """A name in lower case, with one underscore between its words."""
    return "_".join(re.findall(r"[^\W_]+", name.lower()))
