"""Imports specs and generates 100 tasks from each; with none given, times a made-up spec of 1,000 operations.

Usage: python benchmarks/spec_import.py [SPEC ...]
"""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import turnsmith


def large_spec(resources: int = 200) -> dict:
    """Five operations on each resource, whose records have twenty fields and refer to one another in a circle."""
    paths, schemas = {}, {}
    for number in range(resources):
        noun = f"{chr(97 + number // 26)}{chr(97 + number % 26)}thing"
        fields = {f"field_{n}": {"type": "string", "description": "Some text. " * 5} for n in range(18)}
        other = {"$ref": f"#/components/schemas/{(number + 1) % resources}"}
        schemas[str(number)] = {
            "properties": {"id": {"type": "string"}, "name": {"type": "string"}, "other": other} | fields
        }
        record = {"$ref": f"#/components/schemas/{number}"}
        one, many = (
            {"content": {"application/json": {"schema": s}}} for s in (record, {"type": "array", "items": record})
        )
        read, write = {"responses": {"200": one}}, {"requestBody": one, "responses": {"200": one}}
        paths[f"/{noun}s"] = {"get": {"responses": {"200": many}}, "post": write}
        paths[f"/{noun}s/{{id}}"] = {"get": read, "patch": write, "delete": read}
    return {"openapi": "3.0.3", "paths": paths, "components": {"schemas": schemas}}


def measure(spec: Path, folder: Path) -> tuple[int, int]:
    began = time.process_time()
    made = turnsmith.import_domain(spec, folder / "api.py")
    total, domains = len(made.tools) + len(made.left_out), (str(made.path),)
    print(f"{spec.name}: {len(made.tools)} of {total} operations, in {time.process_time() - began:.1f} s;", end=" ")
    try:
        data = turnsmith.generate(folder / "data", turnsmith.Config(count=100, domains=domains)).path
    except turnsmith.TurnsmithError as error:
        print(error)
    else:
        tasks = list(turnsmith.load(data))
        valid = sum(report.ok for report in turnsmith.validate(tasks, domains=domains))
        print(f"{valid} valid tasks of {sum(len(task.turns) for task in tasks) / len(tasks):.1f} turns", flush=True)
    return len(made.tools), total


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        (made_up := Path(temporary, "large.json")).write_text(json.dumps(large_spec()))
        specs = [Path(name) for name in sys.argv[1:]] or [made_up]
        counts = [measure(spec, Path(temporary, str(number))) for number, spec in enumerate(specs)]
    print(f"Covered {sum(tools for tools, _ in counts) / sum(total for _, total in counts):.0%} of all operations.")
