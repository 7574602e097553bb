"""BFCL's four multi-turn sets as a dataset that keeps their ids and runs on their own classes."""

import ast
import importlib.util
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from turnsmith.api_codebase import bfcl
from turnsmith.core.dataset_writer import writing
from turnsmith.core.environment import Environment
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.jsonl import read_jsonl
from turnsmith.core.manifest import Manifest
from turnsmith.core.reading import mentions
from turnsmith.core.rows import to_row
from turnsmith.core.shape import leaves
from turnsmith.core.task import Call, Gap, Task, Turn

SETS = {
    "base": "base",
    "miss_param": "missing_params",
    "miss_func": "missing_functions",
    "long_context": "long_context",
}
TOOLS_ADDED = "I have given you more tools. Please try that again."
"""BFCL leaves this turn empty, and its harness fills in a sentence of its own."""
_TYPES = {"dict": "object", "float": "number", "tuple": "array"}


class _Entry(BaseModel):
    id: str
    question: list[list[dict[str, str]]]
    initial_config: dict[str, Any]
    involved_classes: list[str]
    missed_function: dict[int, list[str]] = {}


class _Answer(BaseModel):
    id: str
    ground_truth: list[list[str]]


def import_bfcl(folder: str | Path, out: str | Path, *, overwrite: bool = False) -> Manifest:
    """Convert the `bfcl_eval` package in a folder. Every task goes to the test split, flawed or not."""
    package = _use_package(Path(folder).resolve())
    source = "the Berkeley Function Calling Leaderboard (`bfcl_eval`, Apache-2.0)"
    manifest = Manifest(origin="import", config={"source": source})
    with writing(Path(out), manifest, overwrite) as writer:
        for name, category in SETS.items():
            for task in _tasks(package / "data", name, category):
                writer.add(to_row(task))
    return manifest


def parse_call(text: str, env: Environment) -> tuple[str, dict[str, Any]]:
    """A call in Python's syntax, whose arguments may be positional. It is parsed, never evaluated."""
    try:
        node = ast.parse(text.strip(), mode="eval").body
        if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in env.tools):
            raise ValueError("it does not call one of the task's functions")
        names = list(inspect.signature(env.tools[node.func.id].function).parameters)[1:]
        nodes = dict(zip(names[: len(node.args)], node.args, strict=True)) | {
            str(k.arg): k.value for k in node.keywords
        }
        return node.func.id, {name: ast.literal_eval(value) for name, value in nodes.items()}
    except (SyntaxError, ValueError, TypeError, OverflowError, RecursionError, MemoryError) as error:
        raise TurnsmithError(f"Cannot read the call {text!r:.200}: {error}") from None


def _use_package(folder: Path) -> Path:
    package = folder / "bfcl_eval" if (folder / "bfcl_eval").is_dir() else folder
    if not (package / "eval_checker" / "multi_turn_eval").is_dir() or package.name != "bfcl_eval":
        raise TurnsmithError(f"{folder} is not the bfcl_eval package. Run: pip install --no-deps bfcl-eval mpmath")
    installed = importlib.util.find_spec("bfcl_eval")
    if not installed or not installed.origin or Path(installed.origin).parent.resolve() != package:
        sys.path.insert(0, str(package.parent))
    return package


def _tasks(data: Path, name: str, category: str) -> Iterator[Task]:
    path = max(data.glob(f"BFCL_v*_multi_turn_{name}.json"), default=data / f"BFCL_v4_multi_turn_{name}.json")
    answers = {answer.id: answer.ground_truth for answer in read_jsonl(data / "possible_answer" / path.name, _Answer)}
    for entry in read_jsonl(path, _Entry):
        if len(answers.get(entry.id, ())) != len(entry.question):
            raise TurnsmithError(f"{path}: {entry.id} does not have an answer for each of its turns.")
        if unknown := set(entry.involved_classes) - set(bfcl.CLASSES):
            raise TurnsmithError(f"{path}: {entry.id} uses the class {unknown.pop()}, which turnsmith does not know.")
        yield _task(entry, answers[entry.id], category)


def _task(entry: _Entry, answer: list[list[str]], category: str) -> Task:
    domains = [bfcl.domain(name) for name in entry.involved_classes]
    padding = {bfcl.LONG_CONTEXT: True} if category == "long_context" else {}
    config = {domain.name: entry.initial_config.get(domain.name, {}) | padding for domain in domains}
    env = Environment.of(domains, {domain.name: domain.load(config[domain.name]) for domain in domains})
    turns = []
    for number, (messages, texts) in enumerate(zip(entry.question, answer, strict=True)):
        calls = []
        for name, arguments in (parse_call(text, env) for text in texts):
            result, _ = env.call(name, arguments)
            calls.append(Call(name=name, arguments=arguments, result=result, effect=env.tools[name].effect))
        user = "\n".join(message["content"] for message in messages) or TOOLS_ADDED
        withheld = [name for turn, names in entry.missed_function.items() if number < turn for name in names]
        turns.append(
            Turn(user=user, expects="act" if calls else "ask", calls=calls, reply="", withheld=withheld or None)
        )
    for turn, following in pairwise(turns):
        if turn.expects == "ask":
            turn.gap = _gap(turn, following)
    return Task(
        id=entry.id,
        split="test",
        category=category,
        domains=entry.involved_classes,
        persona=None,
        system="",
        tools=[tool for name in entry.involved_classes for tool in _tools(name)],
        initial_config=config,
        turns=turns,
        writer="bfcl",
    )


def _gap(turn: Turn, following: Turn) -> Gap | None:
    """BFCL does not say which call has to wait: take the one that needs what only the next turn brings."""
    for call in following.calls:
        if call.name in (turn.withheld or ()):
            return Gap(tool=call.name, called=[])
    for call in reversed(following.calls):
        for name, value in leaves(call.arguments):
            if mentions(following.user, value) and not mentions(turn.user, value):
                return Gap(tool=call.name, parameter=name, called=[])
    return Gap(tool=following.calls[-1].name, called=[]) if following.calls else None


@cache
def _tools(name: str) -> list[dict[str, Any]]:
    return [
        {"type": "function", "function": {key: _schema(doc[key]) for key in ("name", "description", "parameters")}}
        for doc in bfcl.documentation(name)
    ]


def _schema(node: Any) -> Any:
    """BFCL names types as Python does."""
    if not isinstance(node, dict):
        return node
    return {k: _TYPES.get(v, v) if k == "type" and isinstance(v, str) else _schema(v) for k, v in node.items()}
