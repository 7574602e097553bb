"""Text from a spec as Python source, in which it can only ever be text or a harmless name."""

import builtins
import json
import keyword
import re
import textwrap
import unicodedata
from typing import Any

from turnsmith.specs.spec import unused

RESERVED = frozenset([*keyword.kwlist, *dir(builtins)])
LONGEST_TEXT = 400


def literal(value: Any) -> str:
    """A string, a number or a boolean, or a list of them."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) and value.isprintable() else repr(value)


def identifier(name: str, taken: set[str]) -> str:
    """The name itself if Python allows it, and otherwise one like it. It is then taken."""
    plain = "".join(char if f"a{char}".isidentifier() else "_" for char in unicodedata.normalize("NFKC", name))
    plain = re.sub("_+", "_", plain).strip("_")[:80] or "value"
    plain = plain if plain.isidentifier() else f"n_{plain}"
    return unused(f"{plain}_" if plain in taken or keyword.iskeyword(plain) else plain, taken)


def prose(text: str, longest: int = LONGEST_TEXT) -> str:
    """One line of printable text with no markup, cut at the end of a sentence if it is long."""
    text = re.sub(r"\[([^\][]*)\]\([^()]*\)", r"\1", re.sub(r"</?[a-zA-Z][^<>]*>", " ", text[: 10 * longest]))
    text = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    return text if len(text) <= longest else text[: text.rfind(". ", 0, longest) + 1 or longest]


def docstring(summary: str, arguments: dict[str, str], indent: str = "    ") -> list[str]:
    """The lines of a docstring, with a section on the arguments that have a description."""
    lines = _wrapped(prose(summary).replace("Args:", "Arguments:"), indent, indent)
    if described := {name: text for name, about in arguments.items() if (text := prose(about, LONGEST_TEXT // 2))}:
        lines += ["", f"{indent}Args:"]
        for name, text in described.items():
            lines += _wrapped(f"{name}: {text}", indent * 2, indent * 3)
    lines[0] = f'{indent}"""{lines[0].lstrip()}'
    return [f'{lines[0]}"""'] if len(lines) == 1 else [*lines, f'{indent}"""']


def _wrapped(text: str, first: str, later: str) -> list[str]:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    if len(escaped) < 100:
        return [first + escaped]
    return textwrap.wrap(
        escaped, 116, initial_indent=first, subsequent_indent=later, break_long_words=False, break_on_hyphens=False
    )
