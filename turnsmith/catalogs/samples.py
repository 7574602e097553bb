"""Seeded values that have the shape of a JSON Schema. They mean nothing."""

from collections.abc import Mapping
from datetime import date, timedelta
from random import Random
from typing import Any

from turnsmith.catalogs.catalog import slug
from turnsmith.catalogs.words import example_of, words

DEEPEST = 6
_TYPES: dict[str, Any] = {"string": str, "integer": int, "number": int | float, "boolean": bool}
_LISTING = {"type": "array", "items": {"properties": {"id": {"type": "integer"}, "name": {}, "updated_date": {}}}}


def sample_reply(schema: dict[str, Any] | None, arguments: Mapping[str, Any], rng: Random) -> Any:
    """A reply to a call. A field that is named like one of the arguments repeats it."""
    if not schema:
        return {"request": dict(arguments), "results": _value(_LISTING, "result", {}, rng, 0)}
    return _value(schema, "result", {slug(name): value for name, value in arguments.items()}, rng, 0)


def _value(schema: Any, name: str, known: Mapping[str, Any], rng: Random, depth: int) -> Any:
    schema = schema if isinstance(schema, dict) else {}
    for key in ("anyOf", "oneOf"):
        if isinstance(options := schema.get(key), list) and options:
            return _value(options[0], name, known, rng, depth)
    if "const" in schema:
        return schema["const"]
    if isinstance(choices := schema.get("enum"), list) and choices:
        return known[slug(name)] if slug(name) in known and known[slug(name)] in choices else rng.choice(choices)
    kind = schema.get("type") or ("object" if "properties" in schema else "array" if "items" in schema else "string")
    kind = str(kind[0] if isinstance(kind, list) else kind)
    if kind == "object":
        fields = schema.get("properties") if depth < DEEPEST else None
        parts = fields.items() if isinstance(fields, dict) else ()
        return {field: _value(part, field, known, rng, depth + 1) for field, part in parts}
    if kind == "array":
        count = 0 if depth >= DEEPEST else rng.randint(2, 3) if depth < 2 else 1
        return [_value(schema.get("items"), name, known, rng, depth + 1) for _ in range(count)]
    if kind not in _TYPES:
        return None
    for given in (known.get(slug(name)), example_of(schema)):
        if isinstance(given, _TYPES[kind]) and isinstance(given, bool) == (kind == "boolean"):
            return given
    if kind == "string":
        return _text(f"{name} {schema.get('format', '')}", name, rng)
    if kind == "boolean":
        return rng.random() < 0.5
    bounds = map(schema.get, ("minimum", "maximum"))
    low, high = (bound if isinstance(bound, int | float) and abs(bound) < 1e300 else None for bound in bounds)
    low = min(1, 1 if high is None else high) if low is None else low
    number = rng.uniform(low, low + 999 if high is None else high)
    return round(number) if kind == "integer" else round(number, 2)


def _text(hints: str, name: str, rng: Random) -> str:
    about, number = {word.lower() for word in words(hints)}, rng.randint(1000, 9999)
    if about & {"date", "time", "timestamp", "at"}:
        day = date(2024, 1, 1) + timedelta(number % 730)
        return f"{day}" if about.isdisjoint({"time", "timestamp", "at"}) else f"{day}T{number % 24:02}:00:00Z"
    if about & {"url", "uri", "link"}:
        return f"https://example.com/{number}"
    return f"user{number}@example.com" if "email" in about else f"{slug(name)}-{number}"
