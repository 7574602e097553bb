"""Printing. Text from tasks and models is only ever text: no markup, and no control characters."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic_core import to_json
from rich.console import Console
from rich.text import Text

from turnsmith.core.task import Task

console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
SHORT_RESULT = 240


def printable(text: str) -> str:
    """The text without what a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def say(text: str = "", label: str = "", style: str = "") -> None:
    """Print a line, with a bold label before it."""
    console.print(Text.assemble((printable(label), f"bold {style}"), (printable(text), "" if label else style)))


def counts(counted: Mapping[str, int]) -> str:
    """Counts on one line, the largest first."""
    return ", ".join(f"{name} {n:,}" for name, n in sorted(counted.items(), key=lambda item: (-item[1], item[0])))


def call_text(name: str, arguments: Mapping[str, Any]) -> str:
    """A call as a programmer would write it."""
    return f"{name}({', '.join(f'{key}={to_json(value).decode()}' for key, value in arguments.items())})"


def show_task(task: Task, *, calls: bool = True, full: bool = False) -> None:
    """Print a task as a conversation."""
    level, who = task.difficulty.level if task.difficulty else "", task.persona
    speaker = f"{who.name}, {who.age}, {who.occupation or who.about}, {who.style}" if who else ""
    say("  " + " | ".join(filter(None, [task.split, " + ".join(task.domains), task.variant, level, speaker])), task.id)
    if full:
        say(task.system, "System: ")
    for turn in task.turns:
        say(turn.user, "User: ", "cyan")
        if calls and turn.withheld:
            say(f"  (not on offer: {', '.join(turn.withheld)})", style="dim")
        for call in turn.calls if calls else ():
            result = to_json(call.result).decode()
            result = result if full or len(result) <= SHORT_RESULT else f"{result[:SHORT_RESULT]}..."
            say(f"  {'(the user) ' * (call.actor == 'user')}{call_text(call.name, call.arguments)}", style="yellow")
            say(f"    -> {result}", style="dim")
        say(turn.reply, "Assistant: ", "green")
    say()


@contextmanager
def progress_bar(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, and the function that advances it."""
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as bar:
        job = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(job, amount)
