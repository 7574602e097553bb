"""Having a model write a domain: requirements first, then code and tests, then repairs from what the check says."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from turnsmith.authoring import prompts
from turnsmith.authoring.sandbox import trial
from turnsmith.authoring.source import LEFT_OUT
from turnsmith.authoring.starter import claim_with_tests, starter
from turnsmith.core.client import Client, Endpoint, text_of
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import reading, refuse_to_overwrite, replacing

LARGEST_TO_FILL = 60_000
"""Characters. The model writes the whole file again."""
_BLOCK = re.compile(r"^```[a-z0-9]*[ \t]*\n(.*?)^```", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Drafted:
    """The last draft, which is on disk whether or not it passed."""

    path: Path
    tests: Path
    requirements: Path
    rounds: int
    faults: str
    """What is still wrong, or ""."""


def draft_domain(
    description: str,
    out: str | Path,
    endpoint: Endpoint,
    *,
    run_model_code: bool,
    fill: str | Path | None = None,
    rounds: int = 4,
    overwrite: bool = False,
    progress: Callable[[str], None] = lambda _: None,
) -> Drafted:
    """Draft a domain, or with `fill` complete an imported one. `run_model_code` is your consent to checking it."""
    if not run_model_code:
        raise TurnsmithError("Checking a draft runs code that the model wrote. Pass --run-model-code to allow that.")
    if rounds < 1 or not (description.strip() or fill):
        raise TurnsmithError("Give a description of the domain or --fill, and at least 1 round.")
    path, tests_path = claim_with_tests(out, overwrite)
    notes = path.with_suffix(".md")
    if notes.exists() and not overwrite:
        raise TurnsmithError(f"{notes} exists. Choose another name, or pass --overwrite.")
    imported = _imported(Path(fill), path) if fill else ""
    client = Client(endpoint)
    client.check()

    def ask(prompt: str) -> str:
        return text_of(client.complete({"messages": [{"role": "user", "content": prompt}]}).message)

    progress("Writing the requirements.")
    requirements = ask(
        (prompts.FILL_IN if fill else prompts.REQUIREMENTS).format(description=description, source=imported)
    )
    example, example_tests = starter(path.stem, path)
    example_tests = example_tests.partition("\n\ndef test_the_domain_passes")[0].replace("import turnsmith\n", "")
    brief = prompts.CODE.format(name=path.stem, requirements=requirements, example=example, tests=example_tests)
    brief += prompts.START_FROM.format(source=imported) if fill else ""
    source = tests = faults = ""
    for number in range(1, rounds + 1):
        progress(f"Round {number}: {'repairing' if faults else 'writing'} the domain and its tests.")
        blocks = _BLOCK.findall(
            ask(brief + (prompts.REPAIR.format(source=source, tests=tests, faults=faults) if faults else ""))
        )
        sources = [block for block in blocks if "Domain(" in block]
        checks = [block for block in blocks if block not in sources and "def test_" in block]
        if not (sources or (source and checks)):
            faults = f"The reply had no Python block that declares a Domain.\n{faults}".strip()
            continue
        source, tests = sources[-1] if sources else source, checks[-1] if checks else tests
        _save(notes, requirements)
        _save(path, source)
        _save(tests_path, tests)
        if not (faults := trial(path.name, source, tests) or _undone(imported, source)):
            break
        progress(faults)
    return Drafted(path, tests_path, notes, number, faults)


def _imported(fill: Path, out: Path) -> str:
    refuse_to_overwrite(out, fill)
    with reading(fill) as file:
        source = file.read()
    if LEFT_OUT not in source:
        raise TurnsmithError(f"{fill} has no operation that `domain import` left out.")
    if len(source) > LARGEST_TO_FILL:
        raise TurnsmithError(f"{fill} has more than {LARGEST_TO_FILL:,} characters. Import a part of it with --only.")
    return source


def _undone(imported: str, source: str) -> str:
    """A draft can pass its check by doing nothing, or by dropping what the importer had made."""
    if not imported:
        return ""
    old, new = (set(re.findall(r"^@\w+\.tool\([^@]*?^def (\w+)", text, re.MULTILINE)) for text in (imported, source))
    if old - new:
        return f"These tools are gone, and must be kept: {', '.join(sorted(old - new))}."
    return "" if new - old else "None of the operations that were left out has become a tool."


def _save(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.rstrip() + "\n")
