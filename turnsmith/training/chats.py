"""A task's conversation, as the very messages that an agent sees in an episode."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from turnsmith.core.client import Message
from turnsmith.core.environment import Domains
from turnsmith.core.task import Call, Task
from turnsmith.evaluator.episode import Episode, Rules, as_tool_call, nth_id


@dataclass(frozen=True, slots=True)
class Chat:
    """Messages in OpenAI's format, and the tools on offer from `start` to their end."""

    id: str
    messages: list[Message]
    tools: list[dict[str, Any]]
    start: int = 0
    """Earlier messages were written under other tools. They are context, and must not be learnt."""


def reference_messages(task: Task, domains: Domains) -> list[Message]:
    """The conversation of a perfect agent.

    A script needs no replay, which is most of the cost of an episode. A customer with a device follows none.
    """
    if task.has_faults:
        episode = Episode(task, domains, Rules())
        play_reference(task, episode, len(task.turns))
        return episode.messages
    messages: list[Message] = [{"role": "system", "content": task.system}] if task.system else []
    made = 0
    for turn in task.turns:
        messages.append({"role": "user", "content": turn.user})
        messages += turn_messages(batches(task, turn.calls), turn.reply, made)
        made += len(turn.calls)
    return messages


def play_reference(task: Task, episode: Episode, turns: int) -> None:
    """Take an episode through the reference's first turns."""
    for turn in task.turns[:turns]:
        for batch in batches(task, turn.calls):
            if not episode.done:
                episode.steps = 0  # the limit is the agent's
                episode.step({"tool_calls": [as_tool_call(call.name, call.arguments) for call in batch]})
        if not episode.done:
            episode.step({"content": turn.reply})


def batches(task: Task, calls: Sequence[Call]) -> list[list[Call]]:
    """The agent's calls by message: one in each, so that none is made before the result that it depends on.

    Only a task about parallel calls has several, when they are to one tool and owe nothing to each other.
    """
    found: list[list[Call]] = []
    for call in calls:
        if task.variant == "parallel" and found and found[-1][0].name == call.name:
            needed = {source.call for source in (call.sources or {}).values()}
            if all(other.id not in needed for other in found[-1]):
                found[-1].append(call)
                continue
        if call.actor == "assistant":
            found.append([call])
    return found


def turn_messages(calls: list[list[Call]], reply: str, made: int) -> list[Message]:
    """What follows a user's message, in an episode that has had `made` calls."""
    messages: list[Message] = []
    for batch in calls:
        entries: list[dict[str, Any]] = []
        messages.append({"role": "assistant", "content": None, "tool_calls": entries})
        for call in batch:
            call_id, made = nth_id(made), made + 1
            function = {"name": call.name, "arguments": to_json(call.arguments).decode()}
            entries.append({"id": call_id, "type": "function", "function": function})
            messages.append({"role": "tool", "tool_call_id": call_id, "content": to_json(call.result).decode()})
    return [*messages, {"role": "assistant", "content": reply}]


def stretches(task: Task) -> list[range]:
    """The runs of turns in which the same tools are on offer."""
    withheld = [turn.withheld for turn in task.turns]
    starts = [0, *(n for n in range(1, len(withheld)) if withheld[n] != withheld[n - 1])]
    return list(map(range, starts, [*starts[1:], len(withheld)]))


def chats(task: Task, messages: list[Message]) -> Iterator[Chat]:
    """A conversation as one chat for each stretch, since every trainer's row has one list of tools."""
    start, place = 0, int(messages[0]["role"] == "system")
    *earlier, last = stretches(task)
    for stretch in earlier:
        for turn in task.turns[stretch.start + 1 : stretch.stop + 1]:
            place = messages.index({"role": "user", "content": turn.user}, place + 1)
        yield Chat(task.id, messages[:place], task.offered(stretch.start), start)
        start = place
    yield Chat(task.id, messages, task.offered(last.start), start)
