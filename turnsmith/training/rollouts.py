"""Episodes played by a language model, each as one run of tokens with a mask over those that the model wrote."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task
from turnsmith.training.chats import stretches
from turnsmith.training.environment import Observation, RLEnvironment, Step
from turnsmith.training.templates import read_reply, render

Generate = Callable[[list[list[int]]], tuple[list[list[int]], list[list[float]] | None]]
"""From a batch of prompts to each one's new tokens, and their log-probabilities if the sampler gives them."""


def starts(env: RLEnvironment) -> Iterator[str]:
    """Where rollouts begin, as "index/turn", without end. One run of tokens has one list of tools, so a task begins
    again wherever its tools change."""
    return (f"{index}/{stretch.start}" for index in count() for stretch in stretches(env.tasks(index)))


@dataclass
class Rollout:
    """One stretch of an episode."""

    env: RLEnvironment
    seen: Observation
    turns: int
    """How many verdicts it can earn."""
    prompt_ids: list[int]
    completion_ids: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)
    mask: list[int] = field(default_factory=list)
    """1 for each token of the model's, and 0 for those of results and of the user."""
    rewards: list[float] = field(default_factory=list)
    done: bool = False

    @classmethod
    def begin(cls, env: RLEnvironment, start: str, tokenizer: Any) -> "Rollout":
        """A rollout on an environment of its own."""
        index, turn = map(int, start.split("/"))
        own = copy(env)
        seen = own.reset(index, turn=turn)
        text = render(tokenizer, seen.messages, seen.tools)
        if seen.tools and seen.tools[0]["function"]["name"] not in text:
            raise TurnsmithError("This chat template drops the tools. See `add_tool_template`.")
        return cls(own, seen, _verdicts(own.task, turn), tokenizer.encode(text, add_special_tokens=False))

    def extend(self, ids: list[int], logprobs: list[float] | None, tokenizer: Any, limit: int) -> None:
        """Take the model's next message, and add what the environment answers."""
        before, room = self.prompt_ids + self.completion_ids, limit - len(self.completion_ids)
        self._add(ids[:room], logprobs and logprobs[:room], 1)
        stop = tokenizer.decode(ids[-1:])
        if len(ids) > room or not getattr(tokenizer.added_tokens_decoder.get(ids[-1]), "special", False):
            return self._note(self.env.cut_off())
        written = len(self.seen.messages) + 1
        self._note(self.env.step(read_reply(tokenizer, ids, before, self.seen.tools)))
        if self.done:
            return None
        # The model's own tokens stand. A template may spell its message otherwise, or later drop its reasoning, so
        # the answer is found by counting stop tokens.
        messages, tools = self.seen.messages, self.seen.tools
        stops = render(tokenizer, messages[:written], tools, prompt=False).count(stop)
        answer = tokenizer.encode(render(tokenizer, messages, tools).split(stop, stops)[-1], add_special_tokens=False)
        if not stops or len(self.completion_ids) + len(answer) >= limit:
            return self._note(self.env.cut_off())
        return self._add(answer, None, 0)

    def _add(self, ids: list[int], logprobs: list[float] | None, mask: int) -> None:
        self.completion_ids += ids
        self.logprobs += logprobs or [0.0] * len(ids)
        self.mask += [mask] * len(ids)

    def _note(self, step: Step) -> None:
        self.seen = step.observation
        self.rewards += [step.reward] if step.verdict else []
        self.done = step.done or len(self.rewards) == self.turns


def _verdicts(task: Task, turn: int) -> int:
    return 1 if task.has_faults else next(stretch.stop for stretch in stretches(task) if turn in stretch) - turn


def roll_out(env: RLEnvironment, begin: list[str], tokenizer: Any, generate: Generate, limit: int) -> dict[str, Any]:
    """Play a batch to its end, within `limit` tokens after each prompt. The keys are those of TRL's `rollout_func`."""
    rollouts = [Rollout.begin(env, start, tokenizer) for start in begin]
    logprobs = None
    while playing := [rollout for rollout in rollouts if not rollout.done]:
        written, logprobs = generate([rollout.prompt_ids + rollout.completion_ids for rollout in playing])
        for number, rollout in enumerate(playing):
            rollout.extend(written[number], logprobs[number] if logprobs else None, tokenizer, limit)
    return {
        "prompt_ids": [rollout.prompt_ids for rollout in rollouts],
        "completion_ids": [rollout.completion_ids for rollout in rollouts],
        "logprobs": [rollout.logprobs for rollout in rollouts] if logprobs else None,
        "env_mask": [rollout.mask for rollout in rollouts],
        "turns_passed": [sum(rollout.rewards) / rollout.turns for rollout in rollouts],
    }
