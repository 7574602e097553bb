"""A run's summary, from one pass over its episodes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pydantic import BaseModel

from turnsmith.evaluator.runs import Result
from turnsmith.evaluator.statistics import Rate, pass_hat_k, rate


class Rates(BaseModel):
    """Pass rates of whole tasks and of single turns."""

    tasks: Rate
    turns: Rate


class ToolTalk(BaseModel):
    """ToolTalk's metrics, over all the calls of a run. A ratio with nothing to divide by is None."""

    precision: float | None
    recall: float | None
    incorrect_action_rate: float | None
    success_rate: float | None


class Searches(BaseModel):
    """What agents with a strategy did."""

    events: dict[str, int]
    origins: dict[str, int]
    """Calls to a catalog's APIs, by where their results came from."""
    tool_recall: float | None


class ToolEval(BaseModel):
    """A judge's scores. An episode that ended in an error counts as solvable and unsolved."""

    solvable: int
    solvable_pass_rate: float | None
    """Over the solvable: 1 for solved, a half for unsure, and 0 for the rest."""
    unsure: int


class Summary(Rates):
    """The metrics in `summary.json`. Errors and missing predictions are counted in every denominator."""

    agent: str
    episodes: int
    pass_rate: float
    errors: int
    first_error: str | None
    missing_predictions: int
    unused_predictions: int = 0
    pass_hat_k: dict[int, float]
    by: dict[str, dict[str, Rates]]
    failures: dict[str, int]
    """Failed turns by kind."""
    tooltalk: ToolTalk
    extra_calls: float | None
    """Mean calls beyond the reference's, in the episodes that passed."""
    go_aheads: int
    user_faults: int
    """Tries that the simulated user spoilt."""
    requests: int
    input_tokens: int
    output_tokens: int
    seconds_per_request: float | None
    seconds_per_episode: float | None
    search: Searches | None = None
    tooleval: ToolEval | None = None


class Tally(NamedTuple):
    """One task, over its trials."""

    groups: tuple[tuple[str, str], ...]
    passed: int = 0
    trials: int = 0
    turns_passed: int = 0
    turns: int = 0


class Tallies(dict[str, Tally]):
    """By task id. Tasks that are alike share one tally, so a task costs no more memory than its id."""

    def __init__(self) -> None:
        self._kinds: dict[Tally, Tally] = {}

    def add(self, result: Result) -> None:
        """Count an episode."""
        old = self.get(result.id) or Tally(tuple((by, name) for by, names in result.groups.items() for name in names))
        turns = old.turns_passed + sum(turn.passed for turn in result.turns), old.turns + len(result.turns)
        new = Tally(old.groups, old.passed + result.passed, old.trials + 1, *turns)
        self[result.id] = self._kinds.setdefault(new, new)


def summarize(agent: str, results: Iterable[Result], tasks: Tallies | None = None) -> Summary:
    """The metrics of some episodes. Each task's own counts are left in `tasks`."""
    tasks = Tallies() if tasks is None else tasks
    failures: Counter[str] = Counter()
    sums: Counter[str] = Counter()
    events: Counter[str] = Counter()
    origins: Counter[str] = Counter()
    seconds, first_error = 0.0, None
    for result in results:
        tasks.add(result)
        matches = result.matches
        failures.update(turn.failure for turn in result.turns if turn.failure)
        seconds, first_error = seconds + result.seconds, first_error or result.error
        played = not (result.error or result.missing)
        sums.update(vars(matches), requests=result.requests, missing=result.missing, errors=result.error is not None)
        sums.update(input=result.input_tokens, output=result.output_tokens)
        sums["success"] += played and matches.matched == matches.reference and not matches.incorrect_actions
        sums["extra"] += result.passed * max(matches.predicted - matches.reference, 0)
        sums["user_faults"] += len(result.user_faults)
        sums["go_aheads"] += sum(turn.go_ahead for turn in result.turns)
        if search := result.search:
            sums.update(searches=1, needed=search.needed, found=search.found)
            events.update(event.kind for event in search.events)
            origins.update(call.origin for turn in result.turns for call in turn.calls if call.origin)
        if verdict := result.verdict:
            sums.update(judged=1, solvable=verdict.solvable, unsure=verdict.solvable and verdict.status == "unsure")

    searches = Searches(
        events=dict(sorted(events.items())),
        origins=dict(sorted(origins.items())),
        tool_recall=_ratio(sums["found"], sums["needed"]),
    )
    tallies = Counter(tasks.values())
    groups: defaultdict[str, defaultdict[str, Counter[Tally]]] = defaultdict(lambda: defaultdict(Counter))
    for tally, alike in tallies.items():
        for by, name in tally.groups:
            groups[by][name][tally] += alike
    overall = _rates(tallies)
    episodes = overall.tasks.total
    credit = _ratio(overall.tasks.passed + sums["unsure"] / 2, sums["solvable"])
    judged = ToolEval(solvable=sums["solvable"], solvable_pass_rate=credit, unsure=sums["unsure"])
    return Summary(
        **dict(overall),
        agent=agent,
        episodes=episodes,
        pass_rate=overall.tasks.rate,
        errors=sums["errors"],
        first_error=first_error,
        missing_predictions=sums["missing"],
        pass_hat_k=pass_hat_k((tally.passed, tally.trials) for tally in tallies.elements()),
        by={by: {name: _rates(named[name]) for name in sorted(named)} for by, named in sorted(groups.items())},
        failures=dict(sorted(failures.items(), key=lambda item: (-item[1], item[0]))),
        tooltalk=ToolTalk(
            precision=_ratio(sums["matched"], sums["predicted"]),
            recall=_ratio(sums["matched"], sums["reference"]),
            incorrect_action_rate=_ratio(sums["incorrect_actions"], sums["actions"]),
            success_rate=_ratio(sums["success"], episodes),
        ),
        extra_calls=_ratio(sums["extra"], overall.tasks.passed),
        go_aheads=sums["go_aheads"],
        user_faults=sums["user_faults"],
        requests=sums["requests"],
        input_tokens=sums["input"],
        output_tokens=sums["output"],
        seconds_per_request=_ratio(seconds, sums["requests"]),
        seconds_per_episode=_ratio(seconds, episodes),
        search=searches if sums["searches"] else None,
        tooleval=judged if sums["judged"] else None,
    )


def _rates(tallies: Counter[Tally]) -> Rates:
    return Rates(
        tasks=rate((tally.passed, tally.trials) for tally in tallies.elements()),
        turns=rate((tally.turns_passed, tally.turns) for tally in tallies.elements()),
    )


def _ratio(part: float, whole: int) -> float | None:
    return round(part / whole, 6) if whole else None
