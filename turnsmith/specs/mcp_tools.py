"""Reading the result of MCP's `tools/list`."""

from typing import Any

from turnsmith.core.errors import TurnsmithError
from turnsmith.specs.schemas import Schemas, Tally, mapping, text
from turnsmith.specs.spec import Operation, Spec


def read_mcp_tools(tools: list[Any], title: str) -> Spec:
    """Each tool's schemas are documents of their own, with their own `$defs`."""
    operations, unresolved, tally = [], [], Tally()
    for number, tool in enumerate(map(mapping, tools), 1):
        given = tool.get("inputSchema", tool.get("input_schema"))
        if not text(tool.get("name")) or not isinstance(given, dict):
            raise TurnsmithError(f"tool {number} lacks a name or an inputSchema")
        inputs, outputs = Schemas(given, tally), Schemas(tool.get("outputSchema"), tally)
        schema = inputs.plain({"type": "object"} | given)
        properties = schema.get("properties", {})
        required = [name for name in schema.get("required", ()) if name in properties]
        parameters = {"type": "object", "properties": properties, "required": required}
        result = outputs.plain(tool.get("outputSchema")) or None
        about, size = text(tool.get("description")).strip(), tally.size(schema) + tally.size(result)
        operations.append(Operation(tool["name"], about, parameters, result, size=size))
        unresolved += [*inputs.unresolved, *outputs.unresolved]
    return Spec(title, "", operations, unresolved)
