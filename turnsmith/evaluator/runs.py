"""A run folder: `run.json` says what is being evaluated, and `episodes.jsonl` grows as episodes finish."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, Self, TextIO

from pydantic import BaseModel, Field, ValidationError, model_validator

from turnsmith.core.errors import TurnsmithError, explain
from turnsmith.core.files import LOCK, locked, read_text, replacing
from turnsmith.core.jsonl import read_jsonl
from turnsmith.core.task import Query
from turnsmith.evaluator.verdict import Matches, TurnScore

FORMAT = 1
SETUP, EPISODES, SUMMARY = "run.json", "episodes.jsonl", "summary.json"


class Setup(BaseModel):
    """Everything that must be the same for episodes to be counted together."""

    format: int = FORMAT
    agent: str
    dataset: str
    """A hash of the tasks."""
    settings: dict[str, Any]


class Reference(BaseModel):
    """A turn of the task, kept so that a run can be read without its dataset."""

    user: str
    calls: list[Query]
    reply: str


class Event(BaseModel):
    """Something that an agent did on its way, which the transcript does not show."""

    kind: Literal["found", "called", "backed_up", "reflected", "gave_up", "trimmed"]
    turn: int
    text: str


class Search(BaseModel):
    """How an agent with a strategy got to the end of an episode."""

    events: list[Event]
    tools: list[dict[str, Any]] = []
    """Those that it called, and those on offer at its end."""
    needed: int = 0
    found: int = 0
    """In a catalog: of the tools that each turn's reference calls, how many were on offer at some time in it."""


class Verdict(BaseModel):
    """What a judge made of a query that has no state to compare."""

    solvable: bool
    status: Literal["solved", "unsure", "unsolved"]
    votes: list[str] = []


class Result(BaseModel):
    """One episode. One with an `error` was not the agent's failure: it counts, does not pass, and is tried again."""

    id: str
    trial: int
    passed: bool
    error: str | None = None
    missing: bool = False
    """There was no prediction for it."""
    user_faults: list[str] = []
    """Why each earlier try was put down to the simulated user."""
    groups: dict[str, list[str]]
    """Its category, domains, persona, difficulty and number of actions."""
    turns: list[TurnScore]
    reference: list[Reference]
    matches: Matches
    messages: list[dict[str, Any]] | None = None
    """If it passed, the whole conversation without any abandoned branch, for `export`."""
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0
    """Time spent waiting for the agent."""
    search: Search | None = Field(default=None, exclude_if=lambda search: search is None)
    verdict: Verdict | None = Field(default=None, exclude_if=lambda verdict: verdict is None)

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if len(self.reference) < len(self.turns):
            raise ValueError("a turn has no reference")
        counts = self.trial, self.requests, self.input_tokens, self.output_tokens, *vars(self.matches).values()
        if max(map(abs, counts + ((self.search.needed, self.search.found) if self.search else ()))) >= 2**63:
            raise ValueError("a count does not fit in 64 bits")
        return self


def read_setup(folder: Path) -> Setup:
    """What a run evaluated."""
    if not (folder / SETUP).exists():
        raise TurnsmithError(f"{folder} is not a run: it has no {SETUP}.")
    try:
        setup = Setup.model_validate_json(read_text(folder / SETUP))
    except ValidationError as error:
        raise TurnsmithError(f"{folder / SETUP} is damaged: {explain(error)}") from None
    if setup.format > FORMAT:
        raise TurnsmithError(
            f"{folder} has format {setup.format}, and this turnsmith reads up to {FORMAT}. Upgrade it."
        )
    return setup


def read_results(folder: Path) -> Iterator[Result]:
    """The episodes of a run, in the order in which they finished."""
    return read_jsonl(folder / EPISODES, Result)


def claim(folder: Path, setup: Setup, overwrite: bool) -> None:
    """Refuse a folder that holds anything but this very run."""
    if not (folder / SETUP).exists():
        if folder.is_dir() and any(path.name != LOCK and path.suffix != ".partial" for path in folder.iterdir()):
            raise TurnsmithError(f"{folder} is not empty and is not a run. Choose another folder.")
    elif not overwrite and (old := read_setup(folder)) != setup:
        changed = [name for name in old.settings | setup.settings if old.settings.get(name) != setup.settings.get(name)]
        other = f"a different setting of {', '.join(changed)}"
        if old.agent != setup.agent or old.dataset != setup.dataset:
            other = f"another model or agent ({old.agent})" if old.agent != setup.agent else "another dataset or split"
        raise TurnsmithError(f"{folder} holds a run with {other}. Choose another folder, or pass --overwrite.")


@contextmanager
def resuming(folder: Path, setup: Setup, overwrite: bool) -> Iterator[tuple[set[tuple[str, int]], TextIO]]:
    """Open a run for more episodes. Yields those that are finished, and the file to add to."""
    claim(folder, setup, overwrite)
    with locked(folder):
        claim(folder, setup, overwrite)
        path, finished = folder / EPISODES, set()
        if overwrite:
            path.unlink(missing_ok=True)
        with replacing(folder / SETUP) as file:
            file.write(setup.model_dump_json(indent=2) + "\n")
        with path.open("ab+") as raw:
            raw.seek(0)
            raw.truncate(sum(len(line) for line in raw if line.endswith(b"\n")))  # a kill can leave half a line
        with replacing(path) as file:
            for result in read_results(folder):
                if result.error is None:
                    finished.add((result.id, result.trial))
                    file.write(result.model_dump_json() + "\n")
        (folder / SUMMARY).unlink(missing_ok=True)
        with path.open("a", encoding="utf-8", buffering=1) as file:
            yield finished, file
