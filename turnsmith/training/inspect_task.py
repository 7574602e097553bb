"""A dataset as an Inspect AI task: `inspect eval turnsmith/tasks -T data=DIR --model NAME`."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from pydantic_core import from_json

from turnsmith.api_codebase import Catalog
from turnsmith.core.client import Message
from turnsmith.core.dataset import load
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.extras import needs_extra
from turnsmith.core.task import Task
from turnsmith.evaluator import agents
from turnsmith.evaluator.episode import Episode, Rules, as_tool_call
from turnsmith.evaluator.scoring import score
from turnsmith.evaluator.transcript import Transcript

with needs_extra("inspect"):
    import inspect_ai
    from inspect_ai import model as chat
    from inspect_ai import scorer as scoring
    from inspect_ai.dataset import Sample
    from inspect_ai.solver import Generate, Solver, TaskState, solver
    from inspect_ai.tool import ToolCall, ToolInfo

Speak = Callable[[TaskState, Task, Episode], Awaitable[chat.ModelOutput]]


@inspect_ai.task
def tasks(
    data: str, split: str = "test", max_steps: int = Rules.max_steps, domains: str | Sequence[str] = ()
) -> inspect_ai.Task:
    """One split of a dataset folder or Hub id, or a whole JSONL file. `domains` names files of your own domains."""
    if max_steps < 1:
        raise TurnsmithError("max_steps must be at least 1.")
    files = domains.split(",") if isinstance(domains, str) else list(domains)
    Catalog(files)  # refuses a bad file before any request is paid for
    samples = [
        Sample(task.turns[0].user, id=task.id, metadata={"category": task.category, "task": task.to_json()})
        for task in load(data).tasks(split)
    ]
    return inspect_ai.Task(samples, solver=conversation(max_steps, files), scorer=passed(files))


@solver
def conversation(max_steps: int = Rules.max_steps, domains: Sequence[str] = ()) -> Solver:
    """The model under evaluation plays each episode."""

    async def speak(state: TaskState, _task: Task, episode: Episode) -> chat.ModelOutput:
        tools = [ToolInfo.model_validate({"description": "", **tool["function"]}) for tool in episode.tools]
        return await chat.get_model().generate(state.messages, tools)

    return _playing(speak, Rules(max_steps), Catalog(domains))


@solver
def oracle(domains: Sequence[str] = ()) -> Solver:
    """The reference plays each episode, which checks a set-up with no model."""

    async def speak(state: TaskState, task: Task, episode: Episode) -> chat.ModelOutput:
        said = agents.oracle(task, episode).message
        functions = enumerate(entry["function"] for entry in said.get("tool_calls", ()))
        calls = [ToolCall(f"{len(state.messages)}-{n}", call["name"], call["arguments"]) for n, call in functions]
        message = chat.ChatMessageAssistant(content=said.get("content", ""), tool_calls=calls or None)
        return chat.ModelOutput(model="oracle", choices=[chat.ChatCompletionChoice(message=message)])

    return _playing(speak, Rules(), Catalog(domains))


def _playing(speak: Speak, rules: Rules, catalog: Catalog) -> Solver:
    async def solve(state: TaskState, _generate: Generate) -> TaskState:
        task = Task.model_validate_json(state.metadata["task"])
        episode = Episode(task, catalog, rules, state.epoch - 1)
        try:
            state.messages = [_heard(message, []) for message in episode.messages]
            while not episode.done:
                state.output = await speak(state, task, episode)
                # Inspect's own message is kept, with its reasoning and signatures.
                said, known = state.output.message, len(episode.messages) + 1
                episode.step(_for_episode(said))
                calls = list(said.tool_calls or ())
                state.messages += [said, *(_heard(message, calls) for message in episode.messages[known:])]
        finally:  # at one of Inspect's limits, the sample is still scored
            if not episode.done:
                episode.cut_off("a limit of Inspect's ended the episode")
            state.store.set("transcript", episode.transcript.model_dump_json())
        return state

    return solve


def _for_episode(said: chat.ChatMessageAssistant) -> Message:
    """Inspect turns broken arguments into `{}`, which must not pass for a call that has none."""
    calls = said.tool_calls or ()
    listed = [as_tool_call(call.function, "unreadable" if call.parse_error else call.arguments) for call in calls]
    return {"content": said.text, "tool_calls": listed}


def _heard(message: Message, calls: list[ToolCall]) -> chat.ChatMessage:
    """A message to the agent. A result answers the first of `calls`, and removes it."""
    if message["role"] == "tool":
        call = calls.pop(0)
        return chat.ChatMessageTool(content=message["content"], tool_call_id=call.id, function=call.function)
    return (chat.ChatMessageUser if message["role"] == "user" else chat.ChatMessageSystem)(content=message["content"])


@scoring.metric
def turn_pass_rate() -> scoring.Metric:
    """Passed turns over all turns."""

    def rate(scores: list[scoring.SampleScore]) -> float:
        turns = [turn for sample in scores for turn in (sample.score.metadata or {})["turns"]]
        return sum(map(bool, turns)) / max(len(turns), 1)

    return rate


@scoring.scorer(metrics=[scoring.accuracy(), scoring.stderr(), turn_pass_rate()])
def passed(domains: Sequence[str] = ()) -> scoring.Scorer:
    """turnsmith's own score: a task is correct when all its turns are."""
    catalog = Catalog(domains)

    async def judge(state: TaskState, _target: Any) -> scoring.Score:
        if (played := state.store.get("transcript")) is None:
            raise TurnsmithError("These tasks need the solver turnsmith/conversation or turnsmith/oracle.")
        scored = score(Task.model_validate_json(state.metadata["task"]), Transcript(**from_json(played)), catalog)
        faults = [f"Turn {n}, {t.failure}: {'; '.join(t.reasons)}" for n, t in enumerate(scored.turns, 1) if t.failure]
        return scoring.Score(
            value=scoring.CORRECT if scored.passed else scoring.INCORRECT,
            explanation="\n".join(faults),
            metadata={"turns": [turn.passed for turn in scored.turns]},
        )

    return judge
