"""The resources of an API: what their records hold, and what each parameter of each operation does to them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from turnsmith.authoring.roles import Route, Unclear, Use, use_of
from turnsmith.inference.names import KEY_WORDS, singular, vocabulary, words
from turnsmith.specs import Operation, Schema, Spec

MOST_READ_ONLY = 12
"""Fields that only results show. Some specs have a hundred, of which no task would ask."""
_CREDENTIALS = vocabulary("apikey key token accesstoken authtoken apitoken oauthtoken login apiversion")
_LIMITS = vocabulary("limit perpage pagesize maxresults top take")
_OFFSETS = vocabulary("offset skip")
SCALARS = ("string", "integer", "number", "boolean")


@dataclass
class Field:
    """One field of a record, and every schema that the spec gives it."""

    schemas: list[Schema]
    required: bool = False


@dataclass
class Job:
    """An operation, and what becomes of each parameter that is neither its key nor its scope."""

    use: Use
    fields: dict[str, str] = field(default_factory=dict)
    """The field that each one sets or, in a list, filters by."""
    paging: dict[str, str] = field(default_factory=dict)
    """The parameters that are its "limit" and its "offset"."""
    unsupported: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Resource:
    """A collection of records."""

    route: Route
    key: str = "id"
    numbered: bool = False
    scope: dict[str, Schema] = field(default_factory=dict)
    """A field for each parameter in its route."""
    fields: dict[str, Field] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)

    def named(self, name: str) -> str | None:
        """The field of that name, in any case."""
        return next((own for own in (self.key, *self.scope, *self.fields) if words(own) == words(name)), None)


def resources_of(spec: Spec) -> tuple[list[Resource], list[tuple[Operation, str]]]:
    """The resources, and each operation that belongs to none, with the reason."""
    routes: dict[Route, list[Use]] = {}
    reasons: dict[str, str] = {}
    for operation in spec.operations:
        try:
            use = use_of(operation)
            routes.setdefault(use.route, []).append(use)
        except Unclear as reason:
            reasons[operation.name] = str(reason)
    resources = []
    for route, uses in sorted(routes.items()):
        resource = _resource(route, uses)
        for use in uses:
            try:
                resource.jobs.append(_job(resource, use))
            except Unclear as reason:
                reasons[use.operation.name] = str(reason)
        if fault := _fault(resource):
            reasons |= {job.use.operation.name: fault for job in resource.jobs}
        else:
            resources.append(resource)
    return resources, [
        (operation, reasons[operation.name]) for operation in spec.operations if operation.name in reasons
    ]


def _resource(route: Route, uses: list[Use]) -> Resource:
    uses = sorted(uses, key=lambda use: ["create", "update", "get", "list", "delete"].index(use.role))
    shown = {name: s for use in reversed(uses) for name, s in use.record.get("properties", {}).items()}
    keyed = next((use for use in reversed(uses) if use.key), uses[0])
    given = keyed.operation.parameters["properties"]
    written = [name for use in uses if use.role == "create" for name in _own_parameters(use)]
    resource = Resource(route, _key(keyed.key or "id", route[-1], [*shown, *written]))
    resource.numbered = (given.get(keyed.key) or shown.get(resource.key, {})).get("type") in ("integer", "number")
    places = [route[place - 1] if place else "" for place, part in enumerate(route) if not part]
    for name, parent in zip(keyed.scope, places, strict=True):
        bare = words(name)[0] in KEY_WORDS or resource.named(name)
        own = f"{parent or 'parent'} {words(name)[-1]}".replace(" ", "_") if bare else name
        resource.scope[own + "_" * list(resource.scope).count(own)] = given[name]

    for use in (use for use in uses if use.role in ("create", "update")):
        parameters = use.operation.parameters
        for name in _own_parameters(use):
            required = name in parameters["required"]
            if name not in use.operation.in_query or required or any(words(name) == words(own) for own in shown):
                _note(resource, name, parameters["properties"][name], required and use.role == "create")
    simple = [
        name for name, s in shown.items() if s.get("items", s).get("type") in SCALARS and not resource.named(name)
    ]
    for name in sorted(simple, key=lambda name: words(name)[-1] in ("url", "href", "uri", "at"))[:MOST_READ_ONLY]:
        _note(resource, name, shown[name], False)
    return resource


def _key(parameter: str, noun: str, fields: list[str]) -> str:
    """The field that a path's last parameter stands for: `id` for `petId`, and `slug` for `article_slug`."""
    said = words(parameter)
    forms = [said, said[-1:], ("id",) if said[-1] in KEY_WORDS or " ".join(said) == noun else (), (*noun.split(), "id")]
    return next((name for form in forms for name in fields if words(name) == form), parameter)


def _note(resource: Resource, name: str, schema: Schema, required: bool) -> None:
    own = resource.named(name) or name
    if own != resource.key and own not in resource.scope and words(name)[0] != "new":
        resource.fields.setdefault(own, Field([], required)).schemas.append(schema)


def _own_parameters(use: Use) -> Iterator[str]:
    """Those that are not its key, its scope or a credential, which like a header is the client's affair."""
    for name in use.operation.parameters["properties"]:
        credential = name in use.operation.in_query and "".join(words(name)) in _CREDENTIALS
        if name != use.key and name not in use.scope and not credential:
            yield name


def _job(resource: Resource, use: Use) -> Job:
    job, parameters = Job(use), use.operation.parameters
    for name in _own_parameters(use):
        schema, joined = parameters["properties"][name], "".join(words(name))
        own = resource.named(name) or (resource.named(singular(name)) if use.role == "list" else None)
        if own in resource.scope or (own == resource.key and use.key):
            continue  # the path has it already
        if (
            own
            and own not in job.fields.values()
            and (use.role in ("create", "update") or _filters(resource, use, own, schema))
        ):
            job.fields[name] = own
        elif use.role == "list" and schema.get("type") == "integer" and joined in _LIMITS | _OFFSETS:
            job.paging["limit" if joined in _LIMITS else "offset"] = name
        elif name in parameters["required"]:
            raise Unclear("the spec does not say what one of its required parameters does")
        else:
            job.unsupported.append(name)
    if use.role in ("create", "update") and not job.fields:
        raise Unclear("the spec does not say what it writes")
    if use.role == "create" and any(f.required and n not in job.fields.values() for n, f in resource.fields.items()):
        raise Unclear("it creates records with other fields than another operation does")
    return job


def _filters(resource: Resource, use: Use, own: str, schema: Schema) -> bool:
    held: Schema = (
        resource.fields[own].schemas[0]
        if own in resource.fields
        else {"type": "integer" if resource.numbered else "string"}
    )
    wanted = schema.get("items", schema).get("type")
    return use.role == "list" and wanted in SCALARS and wanted == held.get("items", held).get("type")


def _fault(resource: Resource) -> str | None:
    roles = {job.use.role for job in resource.jobs}
    if not roles & {"get", "list"}:
        return "nothing reads what it works on"
    if len(roles) < 2 and not ("get" in roles and words(resource.key)[-1] in KEY_WORDS):
        return "nothing shows that its results are stored records"
    return None if resource.fields else "the spec does not say what its records hold"
