"""Writing the Python file of an imported API."""

from collections.abc import Iterator
from dataclasses import dataclass

from turnsmith.authoring.annotations import Annotations, declaration
from turnsmith.authoring.layout import Collection
from turnsmith.authoring.literals import RESERVED, docstring, identifier, literal, prose
from turnsmith.authoring.resources import SCALARS, Field, Job
from turnsmith.inference.names import article, plural, words
from turnsmith.specs import Operation, Spec

LEFT_OUT = "# Left out:"
_KIT = ("Domain", "Entity", "Record", "State", "insert", "one", "remove", "unsupported", "update", "where")
_ABOUT = """
Made by `turnsmith domain import`, to be edited. Nothing here calls the real service: each tool works on the records
in its state, and those are made up from the names and types of their fields unless you give the Domain a recipe.
"""
WIDTH = 120


@dataclass(frozen=True)
class _Names:
    """What a collection is called in the file."""

    model: str
    key: str
    rows: str
    fields: dict[str, str]


def write_source(spec: Spec, name: str, groups: list[list[Collection]], left_out: list[tuple[Operation, str]]) -> str:
    """The whole file."""
    writer = _Writer()
    blocks = [block for group in groups for block in writer.domain(name, group, alone=len(groups) == 1)]
    if left_out:
        blocks.append(
            "# The spec does not say what the operations below do, so they are in no task. To add one, write its body\n"
            '# and put @domain.tool("read") or @domain.tool("write") above it.'
        )
        blocks += [writer.stub(operation, reason) for operation, reason in left_out]
    body = "\n\n\n".join(blocks)
    typing = ", ".join(word for word in ("Annotated", "Any", "Literal") if word in body)
    head = docstring(spec.title or name, {}, "")
    imports = [
        "import datetime as dt\n" * ("dt.date" in body) + f"from typing import {typing}" * bool(typing),
        "from pydantic import Field" * ("Field(" in body),
        f"from turnsmith.kit import {', '.join(word for word in _KIT if f'{word}(' in body or f'({word})' in body)}",
    ]
    about = "\n".join(head).removesuffix('"""').rstrip()
    return "\n\n".join([f'{about}\n{_ABOUT}"""', *filter(None, imports)]) + f"\n\n\n{body}\n"


class _Writer:
    def __init__(self) -> None:
        self._taken = {*RESERVED, *_KIT, "dt", "db", "Annotated", "Any", "Literal", "Field"}
        self._types = Annotations(self._taken)
        self._names: dict[Collection, _Names] = {}
        self._domains: set[str] = set()
        self._state = ""

    def domain(self, name: str, group: list[Collection], alone: bool) -> Iterator[str]:
        """The records, the state and the tools of one domain."""
        led = next((collection.noun for collection in group if collection.resource.jobs), "")
        name = identifier("_".join(words(name if alone else f"{name} {plural(led)}")), self._domains)
        types = {c: (self._types.name_type(c.noun), self._types.name_type(f"{c.noun} key")) for c in group}
        rows = self._types.field_names(
            ["today", *(plural(c.noun).replace(" ", "_") + " " * n for n, c in enumerate(group))]
        )
        for collection, held in zip(group, list(rows.values())[1:], strict=True):
            resource = collection.resource
            fields = self._types.field_names([resource.key, *resource.scope, *resource.fields])
            self._names[collection] = _Names(*types[collection], held, fields)
        if group:
            yield "\n".join(map(self._key, group))
        yield from map(self._record, group)
        self._state = self._types.name_type("db" if alone else f"{name} db")
        lists = [f"    {self._names[c].rows}: list[{self._names[c].model}]" for c in group]
        yield "\n".join([f"class {self._state}(State):", *(lists or ["    pass"])])
        variable = identifier("domain" if alone else name, self._taken)
        yield f"{variable} = Domain({literal(name)}, {self._state})"
        for collection in group:
            for job in sorted(collection.resource.jobs, key=lambda job: job.use.role not in ("list", "get")):
                tool = self._tool(variable, collection, job)
                yield from (*self._types.classes(), tool)

    def stub(self, operation: Operation, reason: str) -> str:
        """An operation's signature, with no behaviour and no decorator."""
        properties = operation.parameters["properties"]
        annotations = {own: self._types.of(schema, own, 0) for own, schema in properties.items()}
        function = identifier(operation.name, self._taken)
        lines = self._header(function, operation, annotations, operation.parameters["required"], {}, "Any")[0]
        route = f" ({operation.method.upper()} {prose(operation.path)})" if operation.method else ""
        return "\n".join([f"{LEFT_OUT} {operation.name}{route}: {reason}.", *lines, "    raise NotImplementedError"])

    def _key(self, collection: Collection) -> str:
        names, resource, noun = self._names[collection], collection.resource, " ".join(words(collection.noun))
        options = f"key={literal(names.fields[resource.key])}, records=lambda db: db.{names.rows}"
        entity = f"Entity({literal(noun)}, {options}, say={literal(noun + ' {}')})"
        annotation = f"{'int' if resource.numbered else 'str'}, {entity}"
        line = f"{names.key} = Annotated[{annotation}]"
        return line if len(line) <= WIDTH else f"{names.key} = Annotated[\n    {annotation}\n]"

    def _record(self, collection: Collection) -> str:
        names, resource = self._names[collection], collection.resource
        lines = [f"class {names.model}(Record):", f"    {names.fields[resource.key]}: {names.key}"]
        for own, held in ({n: Field([schema], True) for n, schema in resource.scope.items()} | resource.fields).items():
            annotation, required = self._held(own, held)
            if other := collection.references.get(own):
                annotation, required = self._names[other].key, held.required
            lines.append(f"    {declaration(names.fields[own], names.fields[own], annotation, required)}")
        return "\n".join(lines)

    def _held(self, name: str, held: Field) -> tuple[str, bool]:
        """A type for whatever any operation may store in a field, and whether each record must have a value."""
        items = [schema.get("items", {}) if schema.get("type") == "array" else schema for schema in held.schemas]
        forms = {
            (s.get("type"), i.get("type"), i.get("format") == "date") for s, i in zip(held.schemas, items, strict=True)
        }
        if len(forms) > 1 or items[0].get("type") not in SCALARS:
            return "Any", False
        kept = ("type", "format", "examples", *(("minimum", "maximum") if len(items) == 1 else ()))
        item = {key: value for key, value in items[0].items() if key in kept}
        if all(other.get("enum") for other in items):
            item["enum"] = list(dict.fromkeys(value for other in items for value in other["enum"]))
        elif options := [value for other in items for value in other.get("enum", ())]:
            item["examples"] = options
        schema = {"type": "array", "items": item} if held.schemas[0]["type"] == "array" else item
        return self._types.of(schema, name), held.required

    def _tool(self, variable: str, collection: Collection, job: Job) -> str:
        names, resource, use, operation = self._names[collection], collection.resource, job.use, job.use.operation
        properties = operation.parameters["properties"]
        located = dict(zip(use.scope, resource.scope, strict=True)) | ({use.key: resource.key} if use.key else {})
        links = {
            own: other for own, held in (located | job.fields).items() if (other := collection.references.get(held))
        }
        links = {own: other for own, other in links.items() if properties[own].get("type") != "array"}
        taken = [*located, *job.fields, *job.paging.values(), *job.unsupported]
        annotations = {own: self._types.of(properties[own], own) for own in taken}
        annotations |= {own: self._names[other].key for own, other in links.items()}
        annotations |= {use.key: names.key} if use.key else {}
        for own in (own for own, held in job.fields.items() if held == resource.key):
            if (properties[own].get("type") == "integer") != resource.numbered or "dt." in annotations[own]:
                annotations[own] = "int" if resource.numbered else "str"
        defaults = {
            own: properties[own].get("default") for own in job.fields if use.role == "create" and own not in links
        }
        defaults = {
            own: value
            for own, value in defaults.items()
            if "dt." not in annotations[own] and job.fields[own] != resource.key
        }
        required = [*located, *(own for own in taken if own in operation.parameters["required"])]
        noun = "_".join(words(plural(collection.noun) if use.role == "list" else collection.noun))
        function = identifier(f"{use.role}_{noun}", self._taken)
        result = f"list[{names.model}]" if use.role == "list" else names.model
        summary = f"{use.role.title()} {plural(collection.noun) if use.role == 'list' else article(collection.noun)}."
        lines, python = self._header(function, operation, annotations, required, defaults, result, summary)

        def given(parameters: dict[str, str]) -> list[str]:
            return [f"{names.fields[held]}={python[own]}" for own, held in parameters.items()]

        if job.unsupported:
            lines += _call("    unsupported(", [f"{python[own]}={python[own]}" for own in job.unsupported], ")")
        for own, other in (
            links.items() if use.role != "list" else [link for link in links.items() if link[0] in located]
        ):
            there = self._names[other]
            check = f"one(db.{there.rows}, {there.fields[other.resource.key]}={python[own]})"
            if own in job.fields or not use.key:
                lines += (
                    [f"    {check}"] if own in required else [f"    if {python[own]} is not None:", f"        {check}"]
                )
        rows, place, values = f"db.{names.rows}", given(located), given(job.fields)
        offset, limit = (python.get(job.paging.get(name, "\0")) for name in ("offset", "limit"))
        verb, arguments = {
            "get": ("one", [rows, *place]),
            "delete": ("remove", [rows, *place]),
            "list": ("where", [rows, *place, *values]),
            "create": ("insert", [rows, names.model, *place, *values]),
            "update": ("update", [f"one({', '.join([rows, *place])})", *values]),
        }[use.role]
        lines += _call(
            f"    return {verb}(", arguments, ")" + f"[{offset}:]" * bool(offset) + f"[:{limit}]" * bool(limit)
        )
        options = ['"read"' if use.role in ("get", "list") else '"write"']
        options += [f"name={literal(operation.name)}"] * (operation.name != function) + ["creates=True"] * (
            use.role == "create"
        )
        return "\n".join([f"@{variable}.tool({', '.join(options)})", *lines])

    def _header(
        self,
        function: str,
        operation: Operation,
        annotations: dict[str, str],
        required: list[str],
        defaults: dict[str, object],
        result: str,
        summary: str = "",
    ) -> tuple[list[str], dict[str, str]]:
        """A function's signature and docstring, and Python's name for each parameter."""
        hidden = self._taken.intersection(annotations) - RESERVED
        python = {own: identifier(own, hidden) for own in sorted(annotations, key=lambda own: own not in required)}
        listed = [declaration(python[own], own, annotations[own], own in required, defaults.get(own)) for own in python]
        about = {python[own]: operation.parameters["properties"][own].get("description", "") for own in python}
        summary = prose(operation.description) or summary or f"{' '.join(words(operation.name)).capitalize()}."
        lines = _call(f"def {function}(", [f"db: {self._state}", *listed], f") -> {result}:")
        return lines + docstring(summary, about), python


def _call(opening: str, arguments: list[str], closing: str) -> list[str]:
    line, indent = f"{opening}{', '.join(arguments)}{closing}", " " * (len(opening) - len(opening.lstrip()))
    return [line] if len(line) <= WIDTH else [opening, *(f"{indent}    {a}," for a in arguments), indent + closing]
