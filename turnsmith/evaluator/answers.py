"""Response scoring: short facts must be in the reply, and long content must have been fetched."""

from collections.abc import Iterable, Sequence
from typing import Any

from turnsmith.core.reading import mentions
from turnsmith.core.shape import leaves
from turnsmith.core.task import Call, Fact, Turn
from turnsmith.evaluator.verdict import Outcome


class Fetched:
    """The results that the agent has had so far."""

    def __init__(self) -> None:
        self.results: list[Any] = []

    def add(self, calls: Iterable[Outcome | Call]) -> None:
        """Take in some calls."""
        self.results += [call.result for call in calls if not call.refused]

    def show(self, fact: Fact) -> bool:
        """Whether each part of some content is in a result, whichever tool returned it."""
        seen = leaves(self.results)
        numbers = {value for _, value in seen if not isinstance(value, bool | str)}
        text = "\n".join(value for _, value in seen if isinstance(value, str))
        for name, value in leaves(fact.value, fact.field.rpartition(".")[2]):
            if isinstance(value, str):
                found = all(line in text for line in value.splitlines())
            else:
                found = (name, value) in seen if isinstance(value, bool) else value in numbers
            if not found:
                return False
        return True


def answer_faults(turns: Sequence[Turn], reply: str, fetched: Fetched | None) -> list[str]:
    """What the user asked to be told and was not. `fetched` is None if the agent made the reference's calls."""
    faults = []
    for turn in turns:
        if turn.goals is None and fetched:
            # An imported task does not say which facts matter, so each of its reads must have been made.
            unread = [c for c in turn.calls if c.effect == "read" and not c.refused and c.result not in fetched.results]
            faults += [f"no call returned what {call.name}({call.arguments}) does" for call in unread]
        for fact in (fact for goal in turn.goals or () for fact in goal.facts or ()):
            what = fact.field.strip(".") or "result"
            if fact.long and fetched and not fetched.show(fact):
                faults.append(f"no call returned the {what} that the user asked about")
            elif fact.long and not reply.strip():
                faults.append("the reply is empty")
            elif not fact.long and not fact.given_in(reply):
                faults.append(f"the reply does not give the {what}, {fact.value!r}")
            elif fact.rivals and all(mentions(reply, rival, rounded=True) for rival in fact.rivals):
                faults.append(f"the reply gives the {fact.field} of every look-alike, not just {fact.value!r}")
    return faults
