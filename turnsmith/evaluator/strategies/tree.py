"""DFSDT: a depth-first search over an agent's steps, in which backing up undoes them."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field

from pydantic_core import to_json

from turnsmith.core.client import Message, text_of
from turnsmith.core.task import tool_name
from turnsmith.evaluator.episode import Checkpoint, calls_in, read_call
from turnsmith.evaluator.strategies.driver import Driver, calls_to, function, names_in

GIVE_UP = function(
    "give_up",
    "Abandon this attempt because your last step was a mistake, or you lack a tool. It is undone, and you try again.",
    reason={"type": "string", "description": "What went wrong, or what is missing."},
    useless_tools={"type": "array", "items": {"type": "string"}, "description": "Tools that turned out not to help."},
)
REMINDER = "You have been at this point before. What you tried next was abandoned and undone:"


@dataclass
class Failure:
    """Why a search found no answer."""

    reason: str = ""
    """In the agent's own words, if it gave any."""
    blamed: list[str] = field(default_factory=list)


@dataclass
class _Node:
    moment: Checkpoint
    tried: list[str] = field(default_factory=list)
    """What each of its children did."""
    why: list[str] = field(default_factory=list)


def depth_first(
    driver: Driver, think: Callable[[str], Message], width: int
) -> Generator[Message, None, Failure | None]:
    """Yields each step for the episode to take, up to the first answer. With none, the episode is left as it began."""
    episode, failure = driver.episode, Failure()
    path = [_Node(episode.checkpoint())]
    while True:
        node = path[-1]
        earlier = (f"- {step:.400} ({why:.200})" for step, why in zip(node.tried, node.why, strict=True))
        message = think("\n".join([REMINDER, *earlier, "Do something different now."]) if node.tried else "")
        calls = [read_call(entry, "")[0] for entry in calls_in(message)]
        if not calls and text_of(message):
            yield message
            return None
        step = "; ".join(f"{call.name} {_canonical(call.arguments)}" for call in calls)
        if given := calls_to(tool_name(GIVE_UP), message):
            why = failure.reason = str(given[0][1].get("reason") or "")
            failure.blamed += names_in(given[0][1].get("useless_tools"))
        elif not calls or step in node.tried:
            why = "it had been tried" if calls else "it was empty"
        elif any(not isinstance(c.arguments, dict) or c.name not in map(tool_name, episode.tools) for c in calls):
            why = "no such tool is on offer, or the arguments are not a JSON object"
        elif episode.steps_left <= 1:
            why = "it took too many steps"
        else:
            node.tried.append(step)
            yield message
            path.append(_Node(episode.checkpoint()))
            continue
        node.tried.append(step)
        node.why.append(why)
        # Giving up also takes back the step before it. A step that was never run takes back only itself.
        back = bool(given) and len(path) > 1
        while len(path) > 1 and (back or len(path[-1].tried) >= width):
            path.pop()
            path[-1].why.append(why)
            back = False
        episode.restore(path[-1].moment)
        driver.note("backed_up", f"to step {len(path) - 1}: {why}")
        if len(path[-1].tried) >= width:
            return failure


def _canonical(arguments: object) -> str:
    return to_json(dict(sorted(arguments.items())) if isinstance(arguments, dict) else arguments).decode()
