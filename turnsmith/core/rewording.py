"""Giving a task other words for the same meaning, as a reviewer or a model does."""

from collections.abc import Sequence

from turnsmith.core.reading import has_words
from turnsmith.core.task import Goal, Source, Task


def reworded(task: Task, users: Sequence[str], replies: Sequence[str], writer: str) -> Task:
    """A copy with new text in each turn. Validation then shows whether every argument's words have survived."""
    turns = [turn.model_copy(deep=True) for turn in task.turns]
    for number, turn in enumerate(turns):
        turn.user, turn.reply = users[number], replies[number]
        asked = users[number - 1] if number and turns[number - 1].expects == "ask" else turn.user
        implied = [s for call in turn.calls for s in (call.sources or {}).values() if s.implied]
        # No check can tell which new words ask for which goal, so the whole turn stands for each.
        holders: list[Goal | Source] = [*(turn.goals or ()), *implied]
        for holder in holders:
            if not has_words(asked, holder.words):
                holder.words = asked
    return task.model_copy(update={"turns": turns, "writer": writer})


def fixed_words(task: Task, number: int) -> list[str]:
    """The words of a user's turn that carry an argument or a condition, and so must survive any rewording."""
    turn = task.turns[number]
    related = task.turns[number : number + (2 if turn.expects == "ask" else 1)]
    sources = [s for t in related for call in t.calls for s in (call.sources or {}).values() if not s.implied]
    provisos = [goal.proviso for t in related for goal in t.goals or () if goal.proviso]
    said = {
        words for words in (*(s.words for s in sources), *(p.words for p in provisos)) if has_words(turn.user, words)
    }
    whole = [words for words in said if not any(words != other and has_words(other, words) for other in said)]
    return sorted(whole, key=lambda words: (turn.user.casefold().find(words.casefold()), words))
