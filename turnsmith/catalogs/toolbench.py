"""ToolBench's descriptions of APIs, which are written by thousands of hands and follow no schema."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from turnsmith.catalogs.catalog import Api
from turnsmith.core.limits import DEEPEST_TEMPLATE
from turnsmith.specs.spec import refuse_too_large

UNCATEGORIZED = "Other"
_TYPES = {
    **dict.fromkeys(("number", "float", "double", "decimal"), "number"),
    **dict.fromkeys(("integer", "int", "long"), "integer"),
    **dict.fromkeys(("boolean", "bool"), "boolean"),
    **dict.fromkeys(("array", "list"), "array"),
    **dict.fromkeys(("object", "dict", "json"), "object"),
}
_PLAIN_STRINGS = ("", "string", "str", "enum")
_RESERVED = ("from", "class", "return", "false", "true", "id", "and")


def standard_name(name: str) -> str:
    """What ToolBench calls a tool, an API or a parameter in its code and its caches."""
    name = "_".join(re.findall(r"[\u4e00-\u9fa5a-z0-9^]+", name.lower()))
    return f"get_{name}" if name[:1].isdigit() else f"is_{name}" if name in _RESERVED else name


def from_rows(rows: Any, skipped: Counter[str], code: Path | None = None) -> Iterator[Api]:
    """APIs from records like those of a query's `api_list`."""
    for row in map(_lowered, rows):
        tool, name = _text(row.get("tool_name")), _text(row.get("api_name"))
        if not (tool.strip() and name.strip()):
            skipped["no API name" if tool.strip() else "no tool name"] += 1
            continue
        yield Api(
            category=_text(row.get("category_name")).strip() or UNCATEGORIZED,
            tool=tool,
            name=name,
            description=_text(row.get("api_description")).strip(),
            parameters=_parameters(row, skipped),
            result=_result(row),
            tool_description=_text(row.get("tool_description")).strip(),
            writes=_text(row.get("method")).strip().upper() not in ("", "GET", "HEAD"),
            code=code,
        )


def from_tool(tool: dict[str, Any], path: Path, skipped: Counter[str]) -> Iterator[Api]:
    """The APIs of a tool file, which lies in a folder that is named for its category."""
    if not (listed := tool.get("api_list")) or not isinstance(listed, list):
        skipped["tool with no APIs"] += 1
        return
    shared = {
        "category_name": path.resolve().parent.name,
        "tool_name": tool.get("tool_name") or tool.get("name") or path.stem,
        "tool_description": tool.get("tool_description"),
    }
    refuse_too_large(len(listed) * sum(len(_text(part)) for part in shared.values()), path)
    apis = map(_lowered, listed)
    rows = (api | shared | {"api_name": api.get("name"), "api_description": api.get("description")} for api in apis)
    code = path.with_suffix("") / "api.py"
    yield from from_rows(rows, skipped, code if code.is_file() else None)


def _lowered(row: Any) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in row.items()} if isinstance(row, dict) else {}


def _text(value: Any) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def _parameters(row: dict[str, Any], skipped: Counter[str]) -> dict[str, Any]:
    properties: dict[str, Any] = {}
    required = []
    for group in ("required_parameters", "optional_parameters"):
        listed = row.get(group) or []
        for parameter in listed if isinstance(listed, list) else [listed]:
            given = parameter if isinstance(parameter, dict) else {"name": parameter}
            name = re.sub(r"[^\w.-]+", "_", _text(given.get("name")).strip())[:64]
            if not name or name in properties:
                skipped["duplicate parameter" if name else "parameter with no name"] += 1
                continue
            properties[name] = _parameter(given)
            required += [name] if group == "required_parameters" else []
    return {"type": "object", "properties": properties, "required": required}


def _parameter(given: dict[str, Any]) -> dict[str, Any]:
    declared, about = _text(given.get("type")).strip(), _text(given.get("description")).strip()
    schema: dict[str, Any] = {"type": _TYPES.get(declared.lower(), "string")}
    if schema["type"] == "array":
        schema["items"] = {}
    elif schema["type"] == "string" and declared.lower() not in _PLAIN_STRINGS:
        about = f"{declared}. {about}".strip()  # such as DATE (YYYY-MM-DD)
    if about:
        schema["description"] = about
    # What ToolBench calls a default is the example that its provider filled in.
    if (example := given.get("default")) not in (None, ""):
        schema["examples"] = [example]
    return schema


def _result(row: dict[str, Any]) -> dict[str, Any] | None:
    if isinstance(schema := row.get("schema"), dict) and "type" in schema:
        return schema
    return _from_template(template) if isinstance(template := row.get("template_response"), dict) else None


def _from_template(template: Any, depth: int = DEEPEST_TEMPLATE) -> dict[str, Any]:
    """A template gives the names of Python's types in place of values."""
    if not depth:
        return {}
    if isinstance(template, dict):
        fields = {name: _from_template(part, depth - 1) for name, part in template.items() if name != "_list_length"}
        return {"type": "object", "properties": fields}
    if isinstance(template, list) and template:
        return {"type": "array", "items": _from_template(template[0], depth - 1)}
    if listed := re.match(r"list of (\w+)|empty list", str(template)):
        return {"type": "array", "items": _from_template(listed[1])}
    return {"type": _TYPES.get(str(template), "string")}
