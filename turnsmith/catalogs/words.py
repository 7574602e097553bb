"""Cutting requests and descriptions into words and sentences."""

import re
import unicodedata
from typing import Any

from turnsmith.catalogs.catalog import Api

MOST_SENTENCES = 16
_SPACELESS = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# The humps of camelCase are words, and so is each character of a script that has no spaces.
_WORD = re.compile(rf"[A-Z]+(?=[A-Z][a-z]{{2}})|[A-Z]*[^\W\d_A-Z{_SPACELESS}]+|[A-Z]+|\d+|[{_SPACELESS}]")
_SENTENCE_END = re.compile(r"(?<=[.?!;])\s+|[\n。？！]")
_EMPTY = """a an the and or of to in on for with by from at as is are be been am was were it its this that these those i
me my we us our you your he she his her they them their m s d ll ve re t can could would will should do does did have
has had please also additionally want need like know provide give help some any about into so if which what how there
such well thank thanks"""
STOP_WORDS = frozenset(_EMPTY.split())


def words(text: str) -> list[str]:
    """The words of prose or of an identifier, in the case in which they were written."""
    return _WORD.findall(text)


def folded(word: str) -> str:
    """A word without case or accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))


def sentences(text: str) -> list[str]:
    """The first sentences that say something. A request often has one for each thing that it wants."""
    said = (part for part in _SENTENCE_END.split(text) if any(w.lower() not in STOP_WORDS for w in words(part)))
    return list(said)[:MOST_SENTENCES]


def parameters_of(api: Api) -> dict[str, dict[str, Any]]:
    """The schema of each parameter. JSON Schema also allows `true`, which says nothing."""
    return {name: s if isinstance(s, dict) else {} for name, s in api.parameters.get("properties", {}).items()}


def example_of(schema: dict[str, Any]) -> Any:
    """A value that a schema itself suggests, or None."""
    for listed in (schema.get("examples"), [schema.get("example")], [schema.get("default")], schema.get("enum")):
        if isinstance(listed, list) and listed and listed[0] not in (None, ""):
            return listed[0]
    return None
