"""Reading the APIs of a file, a folder or a domain."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import RootModel

from turnsmith.catalogs.catalog import Api
from turnsmith.catalogs.toolbench import UNCATEGORIZED, from_rows, from_tool
from turnsmith.core.domain import Domain
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.jsonl import read_jsonl
from turnsmith.specs import read_spec
from turnsmith.specs.documents import read_document
from turnsmith.specs.spec import refuse_too_large

DOCUMENTS = (".json", ".yaml", ".yml")


def from_path(path: Path, skipped: Counter[str]) -> Iterator[Api]:
    """In a folder, a file that cannot be read is counted. On its own, it is an error."""
    if not path.is_dir():
        yield from _from_file(path, UNCATEGORIZED, skipped)
        return
    for file in sorted(path.rglob("*")):
        if file.suffix.lower() in (*DOCUMENTS, ".jsonl") and file.is_file() and not file.name.startswith("."):
            try:
                yield from list(_from_file(file, file.resolve().parent.name, skipped))
            except TurnsmithError:
                skipped["unreadable file"] += 1


def from_domain(domain: Domain[Any]) -> Iterator[Api]:
    """A domain is a category with one tool. The user's own tools are not an agent's to find."""
    return (of_tool(domain, tool.schema) for tool in domain.tools.values() if not tool.label)


def of_tool(domain: Domain[Any], schema: dict[str, Any]) -> Api:
    """One of a domain's tools, as a task describes it."""
    name, about = schema["function"]["name"], schema["function"].get("description", "")
    parameters, writes = schema["function"].get("parameters", {}), domain.tools[name].effect != "read"
    return Api(domain.name, domain.name, name, about, parameters, writes=writes, domain=domain.name)


def _from_file(path: Path, category: str, skipped: Counter[str]) -> Iterator[Api]:
    suffix = path.suffix.lower()
    if suffix not in DOCUMENTS:
        return from_rows((line.root for line in read_jsonl(path, RootModel[Any], held=True)), skipped)
    content = read_document(path) if suffix == ".json" else None
    if isinstance(content, dict) and "api_list" in content:
        return from_tool(content, path, skipped)
    first = content[0] if isinstance(content, list) and content and isinstance(content[0], dict) else {}
    if content and "api_list" in first:
        return from_rows((row for query in content for row in _listed(query)), skipped)
    if "api_name" in first:
        return from_rows(content, skipped)
    return _from_spec(path, category, skipped)


def _listed(query: Any) -> list[Any]:
    listed = query.get("api_list") if isinstance(query, dict) else None
    return listed if isinstance(listed, list) else [None]


def _from_spec(path: Path, category: str, skipped: Counter[str]) -> Iterator[Api]:
    spec = read_spec(path)
    shared = len(spec.title) + len(spec.description)
    refuse_too_large(sum(operation.size + shared for operation in spec.operations), path)
    for operation in spec.operations:
        if operation.fault:
            skipped[f"an operation where {operation.fault}"] += 1
            continue
        yield Api(
            category=category,
            tool=spec.title or path.stem,
            name=operation.name,
            description=operation.description,
            parameters=operation.parameters,
            result=operation.result,
            tool_description=spec.description,
            writes=operation.method.upper() not in ("GET", "HEAD"),
        )
