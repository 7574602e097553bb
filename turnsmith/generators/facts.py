"""What a goal asks to be told."""

from collections.abc import Collection, Iterable
from typing import Any

from turnsmith.core.kinds import Choice, Entity
from turnsmith.core.shape import values_at
from turnsmith.core.task import Fact
from turnsmith.generators.plan import Step, Unfit
from turnsmith.generators.trail import Trail

MOST_FACTS = 6
MOST_ROWS = 14
LONGEST_CONTENT = 1500


def given_away(answers: Iterable[Any], said: Collection[Any]) -> bool:
    """Whether an answer, or a rounding of it, is among the values that a question holds."""
    numbers = [value for value in said if isinstance(value, int | float)]
    return any(
        answer in said or (isinstance(answer, float) and any(abs(answer - n) <= min(0.5, abs(n) / 20) for n in numbers))
        for answer in answers
    )


def asked(trail: Trail, step: Step) -> list[Fact]:
    """The facts in the result of a goal. A question with no answer, or one the user already has, is `Unfit`."""
    request, result = step.request, step.call.result
    facts = []
    for path in request.shows.split():
        values = values_at(result, path)
        if not any(value != "" for value in values) or len(values) > MOST_ROWS or len(str(values)) > LONGEST_CONTENT:
            raise Unfit
        facts.append(Fact(field=path, value=values, long=True))

    in_question = {value for other in (*trail.this_exchange(), step) for value in other.known}
    for path in request.answer.split():
        values = values_at(result, path)
        if not 0 < len(values) <= MOST_FACTS or trail.heard.issuperset(values) or given_away(values, in_question):
            raise Unfit
        kind = request.tool.returns.at(path).kind
        for value in dict.fromkeys(values):
            fact = Fact(field=path, value=value)
            if isinstance(kind, Entity) and (record := step.after.index(kind).get(value)):
                fact.also = [str(getattr(record, name)) for name in kind.aliases] or None
                if in_question.intersection(fact.also or ()):
                    if len(values) > 1:
                        raise Unfit
                    fact.also = None  # the user gave the name and wants the key
            elif isinstance(kind, Choice):
                fact.also = kind.spellings(value, trail.scene.today)
            if len(values) == 1 and not isinstance(kind, Choice):
                rivals = (row.get(path) for row in step.look_alikes[:MOST_ROWS])
                fact.rivals = list(dict.fromkeys(rival for rival in rivals if rival not in (None, value))) or None
            facts.append(fact)
    return facts
