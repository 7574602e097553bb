"""Preference pairs: the rest of a turn as the reference has it, against a mistake that the scorer fails."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from turnsmith.core.environment import Domains
from turnsmith.core.task import Call, Task, Turn
from turnsmith.evaluator.scoring import score
from turnsmith.evaluator.transcript import Played
from turnsmith.evaluator.verdict import TurnScore
from turnsmith.training import mistakes
from turnsmith.training.chats import batches, reference_messages, turn_messages
from turnsmith.training.formats import Row, for_templates
from turnsmith.training.mistakes import Game, Mistake

WEIGHTS: dict[Mistake, float] = {
    mistakes.breaks_a_rule: 12,
    mistakes.guesses: 8,
    mistakes.picks_a_look_alike: 6,
    mistakes.acts_before_asking: 4,
    mistakes.misreports: 3,
    mistakes.changes_a_written_argument: 2,
    mistakes.drops_a_write: 1,
    mistakes.adds_a_write: 1,
    mistakes.says_done: 0.5,
}
"""A mistake that few tasks allow is the likelier to be tried first."""
EXAMPLES = 16
"""Arguments that are remembered for each tool."""


@dataclass
class Pairs:
    """Makes a pair of each task in turn. Wrong values are borrowed from the tasks so far."""

    domains: Domains
    _examples: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def __call__(self, task: Task) -> Iterator[Row]:
        """One row, or none for a repair or an imported task, whose turns have no verdict or no reply to prefer."""
        if task.has_faults or any(turn.goals is None for turn in task.turns):
            return
        for call in task.calls():
            self._examples[call.name] = [*self._examples.get(call.name, ())[1 - EXAMPLES :], call.arguments]
        game = Game(task, self.domains, Random(f"pairs/{task.id}"), self._examples)
        for mistake in sorted(WEIGHTS, key=lambda mistake: game.rng.expovariate(WEIGHTS[mistake])):
            if (transcript := mistake(game)) is None:
                continue
            number = next((n for n, turn in enumerate(transcript.turns) if not _follows(turn, task.turns[n])), 0)
            *earlier, judged = score(task, transcript, self.domains, turns=number + 1).turns
            if not judged.passed and all(turn.passed for turn in earlier):
                why = {"mistake": mistake.__name__, "failure": judged.failure, "reasons": judged.reasons}
                yield {"id": task.id, **self._sides(task, number, judged), "tools": task.offered(number), **why}
                return

    def _sides(self, task: Task, number: int, judged: TurnScore) -> Row:
        """The prompt runs up to the first message in which the two differ."""
        so_far = task.model_copy(update={"turns": task.turns[: number + 1]})
        right = reference_messages(so_far, self.domains)
        cut = max(n for n, message in enumerate(right) if message["role"] == "user") + 1
        made = [Call(name=c.name, arguments=c.arguments, result=c.result, effect="read") for c in judged.calls]
        earlier = sum(len(turn.calls) for turn in task.turns[:number])
        wrong = right[:cut] + turn_messages(batches(task, made), judged.reply, earlier)
        while right[cut] == wrong[cut]:
            cut += 1
        right, wrong = for_templates(right), for_templates(wrong)
        return {"prompt": right[:cut], "chosen": right[cut:], "rejected": wrong[cut:]}


def _follows(played: Played, turn: Turn) -> bool:
    made, expected = ([(call.name, call.arguments) for call in side.calls] for side in (played, turn))
    return made == expected and played.reply == turn.reply
