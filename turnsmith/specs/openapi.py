"""Reading OpenAPI 3.0 and 3.1, and Swagger 2.0."""

import re
from typing import Any

from turnsmith.specs.schemas import Schemas, Tally, keyword, listed, mapping, text, unwrapped
from turnsmith.specs.spec import Operation, Schema, Spec

METHODS = ("get", "post", "put", "patch", "delete", "head", "options", "trace")
PATH_PARAMETER = re.compile(r"\{([^{}]+)\}")


def read_openapi(document: dict[Any, Any]) -> Spec:
    """Each operation, with its path, query and body parameters as one flat object. Headers and cookies are left out."""
    schemas, operations = Schemas(document, Tally()), []
    for path, entry in mapping(document.get("paths")).items():
        schemas.tally.count(item := schemas.follow(entry))
        for method, body in item.items():
            if method in METHODS and isinstance(body, dict):
                operations.append(_operation(schemas, method, str(path), body, listed(item.get("parameters"))))
    info = mapping(document.get("info"))
    return Spec(text(info.get("title")), text(info.get("description")), operations, list(schemas.unresolved))


def _operation(schemas: Schemas, method: str, path: str, node: Schema, shared: list[Any]) -> Operation:
    properties: dict[str, Schema] = {name: {"type": "string"} for name in PATH_PARAMETER.findall(path)}
    required, in_query, fault = list(properties), set(), ""
    bodies = [_content(schemas, node["requestBody"])] if node.get("requestBody") else []
    parameters = *shared, *listed(node.get("parameters"))
    for parameter in map(schemas.follow, parameters):
        name, place = parameter.get("name"), keyword(parameter.get("in"))
        name = "" if isinstance(name, dict | list) else str(name)
        if not parameter:
            fault = "one of its parameters is defined in another file, or nowhere"
        elif place == "body":
            bodies.append(schemas.plain(parameter.get("schema")))
        elif place in ("query", "formdata") or (place == "path" and name in properties):
            about = {"description": text(parameter["description"])} if text(parameter.get("description")) else {}
            properties[name] = schemas.plain(parameter.get("schema", parameter)) | about
            required += [name] if parameter.get("required") is True else []
            in_query |= {name} if place == "query" else set()
    size = sum(map(schemas.tally.size, (*bodies, *properties, *properties.values())))
    for body in map(unwrapped, bodies):
        schemas.tally.count(body.get("properties", ()), body.get("required", ()))
        if not body.get("properties") and method not in ("get", "delete"):
            fault = "its body is not an object whose fields the spec names"
        fields = {n: s for n, s in body.get("properties", {}).items() if n not in properties and not s.get("readOnly")}
        properties |= fields
        required += [name for name in body.get("required", ()) if name in fields]

    successes = [reply for code, reply in mapping(node.get("responses")).items() if str(code).startswith("2")]
    replies = (_content(schemas, reply) for reply in successes or [mapping(node.get("responses")).get("default")])
    summary, details = text(node.get("summary")).strip(), text(node.get("description")).strip()
    both = summary and details and not details.startswith(summary.rstrip("."))
    result = next(filter(None, replies), None)
    schemas.tally.count(parameters, mapping(node.get("responses")), summary, details, text(node.get("operationId")))
    return Operation(
        name=text(node.get("operationId")),
        description=f"{summary.rstrip('.')}. {details}" if both else details or summary,
        parameters={"type": "object", "properties": properties, "required": list(dict.fromkeys(required))},
        result=result,
        method=method,
        path=path,
        in_query=frozenset(in_query),
        fault=fault,
        size=size + schemas.tally.size(result),
    )


def _content(schemas: Schemas, node: Any) -> Schema:
    """The schema of a request or a response, in JSON if it comes in several forms."""
    node = schemas.follow(node)
    forms = sorted(mapping(node.get("content")).items(), key=lambda form: "json" not in str(form[0]))
    schemas.tally.count(forms)
    return schemas.plain(mapping(forms[0][1] if forms else node).get("schema"))
