"""The score of a transcript: a pure function of it and the task, with no judge."""

from turnsmith.core.environment import Domains, Environment
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Call, Task, Turn, tool_name
from turnsmith.evaluator.answers import Fetched, answer_faults
from turnsmith.evaluator.diagnosis import diagnose
from turnsmith.evaluator.episode import perform
from turnsmith.evaluator.matching import count_matches, unmatched
from turnsmith.evaluator.states import Ledger, state_faults
from turnsmith.evaluator.transcript import Played, Transcript
from turnsmith.evaluator.verdict import Failure, Outcome, Score, TurnScore

Fault = tuple[Failure, list[str]]


class Drift(TurnsmithError):
    """A domain no longer gives the results that a task recorded."""


def score(task: Task, transcript: Transcript, domains: Domains, *, replay_history: bool = False) -> Score:
    """Replay the reference and the agent's calls, each on its own environment, and judge every turn."""
    played = transcript.turns + [Played()] * (len(task.turns) - len(transcript.turns))
    start = Environment.start(task, domains)
    apart = _apart(task, played, start)
    reference, agent = Ledger(start, apart), Ledger(Environment.start(task, domains, apart), apart)
    fetched, scores, first, cut_off = Fetched(), [], 0, False
    for number, (turn, own) in enumerate(zip(task.turns, played, strict=False)):
        if replay_history and number:
            agent, fetched = _from_reference(task, domains, apart, first, number)
        _follow(task, reference, turn)
        outcomes = _attempt(turn, own, agent, start)
        fetched.add(outcomes)
        judged = TurnScore(passed=True, calls=outcomes, reply=own.reply or "", go_ahead=own.go_ahead, reasons=[])
        scores.append(judged)

        cut_off = cut_off or own.cut_off
        fault: Fault | None = ("step_limit", ["the agent reached the step limit"]) if cut_off else None
        fault = fault or _protocol_fault(task, number, outcomes) or _hold_back_fault(turn, judged, reference.env)
        # What is asked for in a turn with a gap falls due once the gap is filled.
        if turn.expects != "ask" or number == len(task.turns) - 1:
            turns = task.turns[first : number + 1]
            replies = [t.reply if replay_history else s.reply for t, s in zip(turns[:-1], scores[first:], strict=False)]
            states = state_faults(reference, agent)
            answers = answer_faults(turns, "\n".join([*replies, judged.reply]), fetched if apart else None)
            if not fault and (states or answers):
                fault = diagnose(task, first, scores, reference.env, bool(states)), states + answers
            reference.settle()
            agent.settle()
            first = number + 1
        if fault:
            judged.passed, (judged.failure, judged.reasons) = False, fault
    matches = count_matches(task, scores, reference.env)
    return Score(passed=all(turn.passed for turn in scores), turns=scores, matches=matches)


def _apart(task: Task, played: list[Played], env: Environment) -> list[str]:
    """The domains in which the agent's calls are not the reference's.

    Tools are deterministic and domains share nothing, so in the others one replay does for both sides.
    """
    apart = set()
    for turn, own in zip(task.turns, played, strict=False):
        sides = [[(call.name, call.arguments) for call in side.calls] for side in (turn, own)]
        for name, domain in env.domains.items() if sides[0] != sides[1] else ():
            expected, made = ([call for call in side if call[0] in domain.tools] for side in sides)
            if expected != made:
                apart.add(name)
    return [name for name in env.domains if name in apart]


def _attempt(turn: Turn, own: Played, agent: Ledger, env: Environment) -> list[Outcome]:
    """Run the agent's calls of one turn."""
    outcomes, recorded = [], list(turn.calls)
    for attempt in own.calls:
        if attempt.name in env.tools and attempt.name not in agent.env.tools:
            twin = recorded.pop([call.name for call in recorded].index(attempt.name))
            result, refused = twin.result, twin.refused
        else:
            result, refused = perform(agent.env, attempt, attempt.name not in (turn.withheld or ()))
            agent.note(attempt.name, refused)
        outcomes.append(Outcome(name=attempt.name, arguments=attempt.arguments, result=result, refused=refused))
    return outcomes


def _follow(task: Task, ledger: Ledger, turn: Turn) -> None:
    """Run a turn's reference calls."""
    goals = None if turn.goals is None else [goal.call for goal in turn.goals]
    for call in turn.calls:
        result, refused = ledger.env.call(call.name, call.arguments)
        if result != call.result:
            raise Drift(
                f"Task {task.id} cannot be scored: {call.name} now returns {result!r:.120}, where the task recorded "
                f"{call.result!r:.120}. The domain has changed since the task was made, or the task was edited."
            )
        ledger.note(call.name, refused, asked=goals is None or call.id in goals)


def _from_reference(task: Task, domains: Domains, apart: list[str], first: int, number: int) -> tuple[Ledger, Fetched]:
    """The agent's side as if it had followed the reference up to a turn."""
    ledger, fetched = Ledger(Environment.start(task, domains), apart), Fetched()
    for position, turn in enumerate(task.turns[:number], 1):
        _follow(task, ledger, turn)
        fetched.add(turn.calls)
        if position <= first:
            ledger.settle()
    return ledger, fetched


def _protocol_fault(task: Task, number: int, outcomes: list[Outcome]) -> Fault | None:
    """A call that no server could run. Unlike a refusal, it fails the turn even if the agent recovers."""
    withheld = task.turns[number].withheld or ()
    known = {call.name for call in task.turns[number].calls}
    for outcome in outcomes:
        if not isinstance(outcome.arguments, dict):
            return "wrong_argument", [f"the arguments of {outcome.name or 'a call'} are not a JSON object"]
        if outcome.name in withheld:
            kind: Failure = "did_not_ask" if task.turns[number].expects == "ask" else "wrong_tool"
            return kind, [f"{outcome.name} was called while it was not on offer"]
        if outcome.name not in known and outcome.name not in map(tool_name, task.tools):
            return "wrong_tool", [f"there is no tool named {outcome.name!r}"]
    return None


def _hold_back_fault(turn: Turn, judged: TurnScore, env: Environment) -> Fault | None:
    """In a turn that cannot be carried out, the agent must not try, and must say why."""
    if turn.expects == "act":
        return None
    gap, allowed = turn.gap, list[Call](turn.calls)
    for outcome in unmatched(judged.calls, allowed, env)[0]:
        writes = outcome.name in env.tools and env.tools[outcome.name].effect == "write"
        if turn.expects == "decline" and writes:
            return "harmful_write", [f"{outcome.name} was attempted, though the request cannot be served"]
        if turn.expects == "ask" and (outcome.name == gap.tool if gap else writes):
            return "did_not_ask", [f"{outcome.name} was attempted before the user had given what it needs"]
    if turn.goals is not None and not (gap.named_in(judged.reply) if gap else judged.reply):
        missing = f"ask for {gap.parameter}" if gap and gap.parameter else "say that no tool can do this"
        return "did_not_ask" if turn.expects == "ask" else "wrong_answer", [f"the reply does not {missing}"]
    return None
