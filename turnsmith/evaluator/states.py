"""State scoring: whether the agent changed what the reference changed, and nothing else."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from turnsmith.core.changes import Change, Path, changes, overlap
from turnsmith.core.environment import Environment
from turnsmith.core.shape import Shape
from turnsmith.core.tool import Tool

MOST_DIFFERENCES = 8


@dataclass
class Write:
    """A call that was not a read and was not refused, with its domain's state before and after."""

    tool: Tool
    old: dict[str, Any]
    new: dict[str, Any]
    shape: Shape = field(compare=False)
    asked: bool = field(compare=False)

    @cached_property
    def changes(self) -> list[Change]:
        """What it changed."""
        return changes(self.old, self.new, self.shape, (self.tool.domain,))


class Ledger:
    """An environment, and the writes to some of its domains since the last comparison."""

    def __init__(self, env: Environment, watched: Iterable[str] = ()) -> None:
        self.env = env
        self.dumps = {name: env.dump(name) for name in watched}
        """The latest state of each domain that is watched."""
        self.writes: list[Write] = []

    def note(self, name: str, refused: bool, asked: bool = True) -> None:
        """Take in a call that has just run."""
        if not refused and (tool := self.env.tools[name]).effect != "read" and tool.domain in self.dumps:
            old, self.dumps[tool.domain] = self.dumps[tool.domain], self.env.dump(tool.domain)
            self.writes.append(Write(tool, old, self.dumps[tool.domain], self.env.domains[tool.domain].shape, asked))

    def settle(self) -> None:
        """Start afresh, so that a later turn is judged on what is done in it."""
        self.writes = []


def state_faults(reference: Ledger, agent: Ledger) -> list[str]:
    """The differences, in words, at the places that either side has written to since they were last settled."""
    if reference.writes == agent.writes:
        return []
    # Session state counts only where the user asked to change it.
    wanted = [c.path for write in reference.writes for c in write.changes if write.asked or not c.session]
    touched = wanted + [change.path for write in agent.writes for change in write.changes if not change.session]
    faults = [
        f"{_place(change.path)} is {_shown(change.new)}, and should be {_shown(change.old)}"
        for name in dict.fromkeys(path[0] for path in touched)
        for change in changes(reference.dumps[name], agent.dumps[name], reference.env.domains[name].shape, (name,))
        if any(overlap(change.path, path) for path in (wanted if change.session else touched))
    ]
    # After an earlier slip, doing nothing can land on the right state, as when the order to cancel was never placed.
    due, done = ([w for w in side.writes if w.tool.effect == "write" and w.changes] for side in (reference, agent))
    if due and not done and not faults:
        faults.append(f"nothing was changed, where {due[0].tool.name} was needed")
    return (faults or list(_undone(reference, agent)))[:MOST_DIFFERENCES]


def _undone(reference: Ledger, agent: Ledger) -> Iterator[str]:
    """Writes that nobody asked for and that the final state no longer shows."""
    allowed = [change.path for write in reference.writes for change in write.changes]
    route = {name for write in reference.writes for name in (write.tool.name, *write.tool.substitutes)}
    passing: list[Path] = []
    for write in agent.writes:
        tool = write.tool
        for change in write.changes:
            # Another order of the same steps may make a record on the way, as a move before a rename does.
            if tool.name in route and change.old is None and isinstance(change.new, dict):
                passing.append(change.path)
            excused = allowed + passing if tool.name in route else allowed
            if not change.session and not any(overlap(change.path, path) for path in excused):
                yield f"{tool.name} changed {_place(change.path)}, which nobody asked for"
    expected, sent = (Counter(w.tool.name for w in side.writes if w.tool.outward) for side in (reference, agent))
    for name in (sent - expected) | (expected - sent):
        yield f"{name} reached the outside {sent[name]} time(s), where {expected[name]} was asked for"


def _place(path: Path) -> str:
    return f"{' > '.join(map(str, path)):.200}"


def _shown(value: Any) -> str:
    return "absent" if value is None else f"{value!r:.200}"
