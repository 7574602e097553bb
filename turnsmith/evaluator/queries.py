"""Playing a query against a catalog on the episode loop, and having it judged."""

from turnsmith.catalogs.queries import Instruction
from turnsmith.core.client import ServerFault, text_of
from turnsmith.core.domain import Domain
from turnsmith.core.state import State
from turnsmith.core.task import Call, Query, Task, Turn
from turnsmith.evaluator.episode import Episode, Rules
from turnsmith.evaluator.judge import Judge
from turnsmith.evaluator.runner import play, record
from turnsmith.evaluator.runs import Reference, Result, Verdict
from turnsmith.evaluator.strategies import Strategist
from turnsmith.evaluator.strategies.pool import Library
from turnsmith.evaluator.users import AbsentUser
from turnsmith.evaluator.verdict import Fault, Matches, TurnScore

SYSTEM = (
    "Serve the user's request by calling the tools. The user cannot be asked anything. When you have what you need, "
    "answer every part of the request from the results, in one message."
)
_STATELESS = {"catalog": Domain("catalog", State, lambda scene: State(today=scene.today))}


def answer(query: Instruction, trial: int, agent: Strategist, library: Library, rules: Rules) -> Result:
    """An episode that has been played and not judged. A turn with no `failure` ended in an answer."""
    relevant = [
        library.catalog.functions[at] for key in query.relevant if (at := library.catalog.find(key)) is not None
    ]
    calls = [Call(name=name, arguments={}, result=None, effect="read") for name in relevant]
    task = Task(
        id=str(query.query_id),
        split="test",
        category=query.group,
        domains=list(_STATELESS),
        persona=None,
        system=SYSTEM,
        tools=[],
        initial_config={name: {"today": "2025-01-01"} for name in _STATELESS},
        turns=[Turn(user=query.query, expects="act", calls=calls, reply="")],
    )
    result = Result(
        id=task.id,
        trial=trial,
        passed=False,
        groups={"category": [query.group] if query.group else []},
        turns=[turn := TurnScore(passed=False)],
        reference=[Reference(user=query.query, calls=[Query(name=name, arguments={}) for name in relevant], reply="")],
        matches=Matches(reference=len(relevant)),
    )
    try:
        episode = play(task, agent, result, lambda: Episode(task, _STATELESS, rules, trial, AbsentUser(query.query)))
    except ServerFault as error:
        result.error = str(error)
        return result
    record(result, episode, agent)
    called = {call.name for call in turn.calls if not call.refused}
    result.matches = Matches(reference=len(relevant), predicted=len(turn.calls), matched=len(called & set(relevant)))
    fault: Fault | None = None
    if episode.transcript.cut_off:
        fault = "step_limit", [episode.transcript.cut_off]
    elif gave_up := [event.text for event in agent.search().events if event.kind == "gave_up"]:
        fault = "unanswered", [f"the agent gave up: {gave_up[0]}"]
    elif not (reply := text_of(episode.messages[-1])):
        fault = "unanswered", ["the agent's last message is empty"]
    elif not called:  # a weak judge takes a made-up answer for a real one
        fault = "unanswered", [f"no call succeeded before the agent said: {reply:.300}"]
    else:
        turn.reply, result.messages = reply, episode.messages
    if fault:
        turn.failure, turn.reasons = fault
    return result


def judged(query: Instruction, result: Result, judge: Judge, library: Library) -> Result:
    """A pass is a solvable query, answered, with most votes for "solved"."""
    turn, verdict = result.turns[0], Verdict(solvable=query.solvable is not False, status="unsolved")
    result.verdict = verdict
    if result.error:
        return result
    apis = [library.catalog.apis[at] for at in given_apis(query, library)]
    try:
        if query.solvable is None and apis:
            verdict.solvable = judge.solvable(query.query, apis)
        if verdict.solvable and not turn.failure:
            verdict.status, verdict.votes = judge.status(query.query, turn)
    except ServerFault as error:
        result.error = str(error)
        return result
    result.passed = turn.passed = verdict.status == "solved"
    result.messages = result.messages if result.passed else None
    if not verdict.solvable:
        turn.failure, turn.reasons = "unsolvable", ["its APIs cannot serve it", *turn.reasons]
    elif not (turn.passed or turn.failure):
        turn.failure, turn.reasons = "wrong_answer", [f"the judge voted {', '.join(verdict.votes)}"]
    return result


def given_apis(query: Instruction, library: Library) -> list[int]:
    """The positions of the APIs that come with a query, as far as the catalog has them."""
    return list(dict.fromkeys(at for key in query.given if (at := library.catalog.find(key)) is not None))
