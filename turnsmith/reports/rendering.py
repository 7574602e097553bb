"""The templates. Everything that goes into one is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic_core import to_json

LONGEST_JSON = 600


def _brief(value: Any) -> str:
    text = value if isinstance(value, str) else to_json(value).decode()
    return text if len(text) <= LONGEST_JSON else f"{text[:LONGEST_JSON]}…"


_TEMPLATES = Environment(
    loader=PackageLoader("turnsmith.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["brief"] = _brief
_TEMPLATES.filters["percent"] = lambda share: "–" if share is None else f"{share:.1%}"
_TEMPLATES.filters["number"] = lambda number, places=0: "–" if number is None else f"{number:,.{places}f}"


def render(template: str, **values: Any) -> str:
    """Fill in a template."""
    return _TEMPLATES.get_template(template).render(**values)
