"""The `review` command."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from turnsmith.cli import options

if TYPE_CHECKING:
    from turnsmith.core.task import Task
    from turnsmith.pipeline.reviewing import Review


def review(
    data: options.Data,
    out: Annotated[Path, Option(help="A new dataset of the tasks that you keep.", show_default=False)],
    split: options.Split = None,
    domains: options.DomainFiles = "",
) -> None:
    """Accept, edit or reject tasks one by one. The same command carries on where you stopped."""
    from turnsmith.api_codebase import Catalog
    from turnsmith.cli.display import counts, say, show_task
    from turnsmith.core.dataset import load
    from turnsmith.pipeline.reviewing import Review

    session = Review(load(data), out, Catalog(options.listed(domains)))
    with suppress(EOFError, KeyboardInterrupt):
        for task in session.pending(split):
            show_task(task)
            if not _decide(session, task):
                break
    verdicts = session.write()
    kept = verdicts["accept"] + verdicts["edit"]
    say(f"\nDecisions so far: {counts(+verdicts) or 'none'}." + (f" Wrote {kept:,} tasks to {out}." if kept else ""))


def _decide(session: "Review", task: "Task") -> bool:
    """Ask until the task is settled or skipped. False means that the reviewer has quit."""
    from turnsmith.cli.display import say
    from turnsmith.core.rewording import fixed_words

    users, replies = [turn.user for turn in task.turns], [turn.reply for turn in task.turns]
    while (choice := input("[a]ccept, [e]dit, [r]eject, [s]kip or [q]uit? ").strip().lower()[:1]) not in ("s", "q"):
        if choice == "r":
            session.reject(task, input("Why? ").strip())
            break
        if choice == "e":
            say("Type new text, or press Enter to keep the old.", style="dim")
            for number in range(len(task.turns)):
                say(users[number], f"User {number + 1}: ", "cyan")
                if fixed := fixed_words(task, number):
                    say(f"  must keep: {' | '.join(fixed)}", style="dim")
                users[number] = input("> ").strip() or users[number]
                say(replies[number], f"Assistant {number + 1}: ", "green")
                replies[number] = input("> ").strip() or replies[number]
        if choice in ("a", "e"):
            problems = session.keep(task, users, replies) if choice == "e" else session.keep(task)
            if not problems:
                break
            for problem in problems:
                say(f"{problem.check}: {problem.message}", "Not kept: ", "red")
    return choice != "q"
