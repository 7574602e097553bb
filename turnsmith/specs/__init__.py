"""Reading descriptions of APIs: OpenAPI specs and MCP tool lists. Nothing here makes a connection."""

from pathlib import Path

from turnsmith.core.errors import TurnsmithError
from turnsmith.specs.documents import read_document
from turnsmith.specs.mcp_tools import read_mcp_tools
from turnsmith.specs.openapi import read_openapi
from turnsmith.specs.schemas import mapping
from turnsmith.specs.spec import Operation, Schema, Spec

__all__ = ["Operation", "Schema", "Spec", "read_spec"]


def read_spec(path: str | Path) -> Spec:
    """The API in a JSON or YAML file. A tool list may be bare, under `tools`, or a whole JSON-RPC response."""
    document = read_document(Path(path))
    fields = mapping(document)
    tools = document if isinstance(document, list) else (mapping(fields.get("result")) or fields).get("tools")
    try:
        if version := fields.get("openapi", fields.get("swagger")):
            if not isinstance(version, str | int | float) or str(version)[:1] not in ("2", "3"):
                raise TurnsmithError("it is neither OpenAPI 3 nor Swagger 2.0")
            spec = read_openapi(fields)
        elif isinstance(tools, list):
            spec = read_mcp_tools(tools, Path(path).stem)
        else:
            raise TurnsmithError("it has none of the keys `openapi`, `swagger` and `tools`")
        if not spec.operations:
            elsewhere = f", and {spec.unresolved[0]} is not fetched" if spec.unresolved else ""
            raise TurnsmithError(f"it has no operations{elsewhere}")
    except TurnsmithError as error:
        raise TurnsmithError(f"{path} is not an OpenAPI spec or an MCP tool list that can be read: {error}.") from None
    return spec
