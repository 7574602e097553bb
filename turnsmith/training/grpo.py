"""TRL's GRPO trainer on the RL environment.

TRL's own `environment_factory` takes its tool schemas from Python methods and ends at the model's first reply, so
this plays the episodes through `rollout_func`.
"""

from typing import Any

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.extras import needs_extra
from turnsmith.training.environment import RLEnvironment
from turnsmith.training.rollouts import roll_out, starts

with needs_extra("train"):
    from trl import GRPOConfig, GRPOTrainer  # isort: skip
    from datasets import IterableDataset
    from trl.chat_template_utils import add_response_schema


def turn_reward(turns_passed: list[float], **_: Any) -> list[float]:
    """The share of a rollout's turns that passed."""
    return turns_passed


def task_reward(turns_passed: list[float], **_: Any) -> list[float]:
    """1 if they all did."""
    return [float(share == 1) for share in turns_passed]


class EpisodeGRPOTrainer(GRPOTrainer):
    """A `GRPOTrainer` whose completions are whole conversations, with the loss on the model's tokens alone.

    `args.max_completion_length` limits each message, and `max_episode_length` all that follows the first prompt.
    Other options go to `GRPOTrainer`.
    """

    def __init__(
        self, model: Any, env: RLEnvironment, args: GRPOConfig, *, max_episode_length: int = 4096, **options: Any
    ) -> None:
        if args.max_steps < 1:
            raise TurnsmithError("The tasks never run out, so set max_steps in the GRPOConfig.")
        if max_episode_length < 1:
            raise TurnsmithError("max_episode_length must be at least 1.")
        prompts = IterableDataset.from_generator(lambda: ({"prompt": start} for start in starts(env)))
        args.shuffle_dataset = False  # to fill its buffer would take a thousand tasks, whose order is random already
        self._env, self._limit = env, max_episode_length
        options.setdefault("reward_funcs", [turn_reward, task_reward])
        super().__init__(model, args=args, train_dataset=prompts, rollout_func=self._play, **options)
        if getattr(self._tokenizer, "response_template", None) is None:
            try:
                add_response_schema(self._tokenizer)
            except ValueError:
                raise TurnsmithError(
                    "TRL cannot read tool calls in this model's chat template. Set the tokenizer's response_template "
                    "or, for a ChatML model, use `add_tool_template`."
                ) from None

    def _play(self, prompts: list[str], _trainer: object) -> dict[str, Any]:
        # The prompts come already repeated for each generation.
        return roll_out(
            self._env, prompts, self._tokenizer, lambda ids: self._generate_single_turn(ids, None, 1)[:2], self._limit
        )
