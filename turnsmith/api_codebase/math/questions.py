"""What every request to the calculator shares: a fair answer, and a reply that says when it is rounded."""

from collections.abc import Callable, Mapping
from typing import Any

from turnsmith.api_codebase.math import kinds as k
from turnsmith.api_codebase.math.state import Calculator
from turnsmith.api_codebase.math.tools import Answer, domain
from turnsmith.kit import SERIES, Draw, Kind, Refusal, Request, dollars, grouped

Context = Draw[Calculator]
NUDGE = 1e-9
"""Tips a half over, which `round` would send to the even digit."""


def exact(value: float, places: int = 2) -> bool:
    """Whether the value has no more decimal places than these."""
    return abs(value - round(value, places)) < 1e-9


def question(
    tool: Callable[..., Answer],
    topic: str,
    kinds: Mapping[str, Kind],
    *,
    says: str,
    fits: Callable[[Context, float], object] = lambda c, result: True,
    picks: bool = False,
    **fields: Any,
) -> None:
    """Declare a request.

    Args:
        tool: The tool that answers it.
        topic: Where it comes up by itself, or "" for a follow-up.
        kinds: The kind of each parameter that the user conveys.
        says: The reply. `{result}` is a number and `${result}` a sum of money.
        fits: Whether a person would ask, given the arguments and the result.
        picks: The result is one of the numbers in the question, so a reply proves nothing and the call is scored.
        fields: The other fields of `Request`.
    """

    def keep(c: Context) -> bool:
        try:
            result = tool(c.state, **c.args).result
        except Refusal:
            return False
        singles = [value for value in c.args.values() if isinstance(value, int | float)]
        if len(set(singles)) < len(singles) or not fits(c, result):
            return False
        listed = () if kinds.get("numbers") is SERIES else c.args.get("numbers", ())
        return picks or _fair(result, [*singles, *listed])

    def reply(answer: dict[str, float]) -> str:
        result = answer["result"]
        in_dollars = dollars(result) if exact(result) else f"about {dollars(result + NUDGE)}"
        return says.replace("${result}", in_dollars).replace("{result}", _figure(result))

    fields["shows" if picks else "answer"] = "result"
    domain.add(Request(tool, topics=topic.split(), kinds=kinds, says=reply, keep=keep, **fields))


def conversion(
    tool: Callable[..., Answer], topic: str, ranges: Mapping[str, tuple[float, float, float]], **fields: Any
) -> None:
    """Declare a conversion. `ranges` has the lowest value, the highest and the step for each "from to" pair."""
    targets = dict(pair.split() for pair in ranges)
    question(
        tool,
        topic,
        {"from_unit": k.UNIT, "to_unit": k.UNIT, "value": Kind("quantity", show=grouped)},
        draw={
            "from_unit": lambda c: c.rng.choice(list(targets)),
            "to_unit": lambda c: targets[c.args["from_unit"]],
            "value": lambda c: k.between(c, *ranges[f"{c.args['from_unit']} {c.args['to_unit']}"]),
        },
        says="[That's|That comes to|It works out to|{value} {from_unit} is] {result} {to_unit}.",
        again="[And|What about|How about|And if it were] {value}?",
        **fields,
    )


def _fair(result: float, given: list[float]) -> bool:
    """Whether a reply that holds the result has shown some work: it is no rounding of a number given."""
    # One, two and three turn up as words in many a question.
    distinctive = abs(result) >= 0.1 and result not in (1, 2, 3) and (abs(result) > 1 or not exact(result, 1))
    return distinctive and not any(round(result + d, places) in given for places in range(4) for d in (NUDGE, -NUDGE))


def _figure(value: float) -> str:
    if abs(value) > 500 and exact(value) and not exact(2 * value, 0):
        return f"{value:,.2f}"  # most likely money, which does not end in a lone tenth
    return grouped(value) if exact(value, 3) else f"about {value + NUDGE:,.{2 if abs(value) >= 10 else 3}f}"
