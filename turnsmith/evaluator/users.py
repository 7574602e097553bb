"""The scripted user, who says the task's turns and nothing more than one go-ahead in each."""

from turnsmith.core.reading import asks_something
from turnsmith.core.task import Turn
from turnsmith.evaluator.transcript import Played

GO_AHEAD = "Yes, go ahead."


def waits_for_go_ahead(turn: Turn, played: Played, reply: str, changes: int) -> bool:
    """Whether the agent has stopped to confirm: it asks something, with work plainly left undone.

    This counts calls and does not look at whether they were right, so a go-ahead is never a hint.
    """
    if turn.expects != "act" or not asks_something(reply):
        return False
    if changes < sum(call.effect != "read" and not call.refused for call in turn.calls):
        return True
    facts = [fact for goal in turn.goals or () for fact in goal.facts or ()]
    return not played.calls and not (facts and all(fact.long or fact.given_in(reply) for fact in facts))
