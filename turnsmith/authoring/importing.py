"""From an OpenAPI spec or an MCP tool list to a domain file."""

from dataclasses import dataclass, replace
from pathlib import Path

from turnsmith.authoring.destination import claim_file
from turnsmith.authoring.layout import lay_out
from turnsmith.authoring.resources import resources_of
from turnsmith.authoring.source import write_source
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import replacing
from turnsmith.specs import read_spec
from turnsmith.specs.spec import refuse_too_large


@dataclass(frozen=True)
class Imported:
    """What an import made."""

    path: Path
    domains: int
    resources: int
    tools: list[str]
    left_out: dict[str, str]
    """The reason for each operation that is in no task."""
    unresolved: list[str]
    """References that were not followed."""


def import_domain(spec: str | Path, out: str | Path, *, only: str = "", overwrite: bool = False) -> Imported:
    """Write a domain that keeps state as the API's resources would. `only` keeps operations whose path or name has it.

    >>> import_domain("petstore.yaml", "pets.py").left_out  # doctest: +SKIP
    """
    path, api = claim_file(out, overwrite), read_spec(spec)
    api = replace(api, operations=[o for o in api.operations if only.casefold() in f"{o.path} {o.name}".casefold()])
    if not api.operations:
        raise TurnsmithError(f"No operation of {spec} has {only!r} in its path or its name.")
    refuse_too_large(sum(operation.size for operation in api.operations), spec)
    resources, left_out = resources_of(api)
    groups = lay_out(resources)
    with replacing(path) as file:
        file.write(write_source(api, path.stem, groups, left_out))
    tools = [job.use.operation.name for resource in resources for job in resource.jobs]
    reasons = {operation.name: reason for operation, reason in left_out}
    return Imported(path, len(groups), len(resources), tools, reasons, api.unresolved)
