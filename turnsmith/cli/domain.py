"""The commands for the author of a domain."""

import re
import shlex
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, confirm

from turnsmith.cli import options

SHOWN_LEFT_OUT = 30


def new(
    name: Annotated[str, Argument(help="The domain's name.", show_default=False)],
    out: Annotated[Path | None, Option(help="The file to write. Default: NAME.py.")] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Write a small working domain, and a test of it, to start from."""
    from turnsmith.authoring.starter import new_domain
    from turnsmith.cli.display import say

    path, tests = new_domain(name, out, overwrite=overwrite)
    say(f"Wrote {path} and {tests}.\nNext: turnsmith domain check {shlex.quote(str(path))}")


def check(
    named: Annotated[list[str] | None, Argument(help="Files or names. Default: every built-in domain.")] = None,
    samples: Annotated[int, Option(min=0, help="Tasks to print for each domain.")] = 2,
    seed: int = 0,
    domains: options.DomainFiles = "",
) -> None:
    """Test a domain's code, and show the tasks that it gives. Exits with 1 if it finds an error."""
    from turnsmith.authoring.checking import check_domains
    from turnsmith.cli.display import counts, say, show_task

    failed = False
    for checked in check_domains(options.listed(",".join([*(named or ()), domains])), seed=seed):
        for task in checked.samples[:samples]:
            show_task(task)
        for finding in reversed(checked.findings):
            say(str(finding), style="yellow" if finding.warning else "red")
        errors = sum(not finding.warning for finding in checked.findings)
        say(f"{errors} errors and {len(checked.findings) - errors} warnings.", f"{checked.name}: ")
        say(
            f"  {checked.valid.total()} valid tasks ({counts(checked.valid) or 'none'}) use {checked.tools_used} of "
            f"{checked.tools} tools and {checked.edges_walked} of the graph's {checked.edges} edges."
        )
        for category, needs in checked.lacking.items():
            say(f"  There is no {category} task. That takes {needs}.")
        say()
        failed |= not checked.ok
    if failed:
        raise Exit(1)


def import_(
    spec: Annotated[
        Path, Argument(help="OpenAPI or Swagger in JSON or YAML, or an MCP tool list.", show_default=False)
    ],
    out: Annotated[Path, Option(help="The Python file to write.", show_default=False)],
    only: Annotated[str, Option(help="Keep the operations whose path or name has this text.")] = "",
    overwrite: options.Overwrite = False,
) -> None:
    """Write a domain that keeps state as an API's resources would. It never calls the real service."""
    from turnsmith.authoring.importing import import_domain
    from turnsmith.cli.display import say

    made = import_domain(spec, out, only=only, overwrite=overwrite)
    if len(made.left_out) <= SHOWN_LEFT_OUT:
        for name, reason in made.left_out.items():
            say(reason, f"Left out {name}: ", "yellow")
    else:
        for reason, count in Counter(made.left_out.values()).most_common():
            say(f"{reason}. The file lists each one.", f"Left out {count:,}: ", "yellow")
    if made.unresolved:
        say(
            f"{', '.join(made.unresolved):.500}",
            "References that lead outside the file, or nowhere, were not followed: ",
        )
    total = len(made.tools) + len(made.left_out)
    split = f", in {made.domains} domains" * (made.domains > 1)
    say(f"Wrote {out}: {len(made.tools):,} of {total:,} operations are tools, on {made.resources:,} resources{split}.")
    if made.tools:
        say(f"Next: turnsmith domain check {shlex.quote(str(out))}")
    else:
        say(f"Next: write their bodies, or try: turnsmith domain draft --fill {shlex.quote(str(out))} --model NAME")


def draft(
    model: Annotated[str, Option(help="The model that writes it.", show_default=False)],
    description: Annotated[str, Argument(help='What it is for: "a dental clinic".', show_default=False)] = "",
    out: Annotated[Path | None, Option(help="The Python file to write. Default: named for the description.")] = None,
    fill: Annotated[Path | None, Option(help="An imported domain, to write the operations that were left out.")] = None,
    rounds: Annotated[int, Option(help="Tries at the code, the first included.")] = 4,
    run_model_code: Annotated[bool, Option("--run-model-code", help="Consent to running what it writes.")] = False,
    overwrite: options.Overwrite = False,
    base_url: options.BaseUrl = None,
    extra: options.Extra = "{}",
    timeout: options.Timeout = 600,
    retries: options.Retries = 8,
) -> None:
    """Have a model write a domain and its tests, and repair them. Exits with 1 if faults remain."""
    from turnsmith.authoring.drafting import draft_domain
    from turnsmith.cli.display import say

    endpoint = options.endpoint(model, base_url, extra, timeout, retries)
    assert endpoint is not None
    named = [word for word in re.findall("[a-z]+", description.lower()) if word not in ("a", "an", "the")]
    out = out or (fill.with_stem(f"{fill.stem}_filled") if fill else Path(f"{'_'.join(named[:3]) or 'drafted'}.py"))
    consent = run_model_code or (
        sys.stdin.isatty() and confirm("The model's code will be run on this machine, in a limited process. Go on?")
    )
    made = draft_domain(
        description, out, endpoint, run_model_code=consent, fill=fill, rounds=rounds, overwrite=overwrite, progress=say
    )
    written = ", ".join(str(path) for path in (made.requirements, made.path, made.tests) if path.exists())
    if made.faults:
        say(f"After {made.rounds} rounds it still has faults: {made.faults.splitlines()[0]}")
        say(f"Wrote {written or 'nothing'}.")
        raise Exit(1)
    say(f"Wrote {written}, which passed in round {made.rounds}. Read the code: other commands run it with no limits.")
    say(f"Next: turnsmith domain check {shlex.quote(str(made.path))}")
