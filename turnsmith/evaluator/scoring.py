"""The score of a transcript: a pure function of it and the task, with no judge."""

from turnsmith.core.environment import Domains, Environment
from turnsmith.core.task import Call, Task, Turn
from turnsmith.evaluator.answers import Fetched, answer_faults
from turnsmith.evaluator.consent import Consent
from turnsmith.evaluator.conversations import score_conversation
from turnsmith.evaluator.diagnosis import diagnose
from turnsmith.evaluator.matching import count_matches, unmatched
from turnsmith.evaluator.replaying import attempt, follow, outside_fault, protocol_fault
from turnsmith.evaluator.states import Ledger, state_faults
from turnsmith.evaluator.transcript import Played, Transcript
from turnsmith.evaluator.verdict import Fault, Score, TurnScore


def score(
    task: Task, transcript: Transcript, domains: Domains, *, replay_history: bool = False, turns: int | None = None
) -> Score:
    """Replay the reference and the agent's calls, each on its own environment, and judge every turn.

    With `turns`, only the first so many turns of a scripted conversation are judged.
    """
    if task.has_faults or any(own.heard is not None for own in transcript.turns):
        return score_conversation(task, transcript, domains)
    played = transcript.turns + [Played()] * (len(task.turns) - len(transcript.turns))
    start = Environment.start(task, domains)
    apart, parting = _apart(task, played, start)
    reference, agent = Ledger(start), Ledger(Environment.start(task, domains, apart))
    fetched, scores, first = Fetched(), [], 0
    consent, governed = Consent(), any(domain.governed for domain in start.domains.values())
    for number, (turn, own) in enumerate(zip(task.turns[:turns], played, strict=False)):
        if number == (0 if replay_history else parting):  # until now, both sides have written the same
            reference.dumps = {name: start.dump(name) for name in _written(task, played, number, agent.env)}
            agent.dumps = dict(reference.dumps)
        if replay_history and number:
            agent, fetched = _from_reference(task, domains, list(reference.dumps), first, number)
        follow(task, reference, turn)
        asked = (task.turns if replay_history else played)[number - 1].reply or "" if number else ""
        if governed:
            consent.hear(asked, turn.user)
        outcomes, breach = attempt(turn, own, agent, start, consent)
        fetched.add(outcomes)
        judged = TurnScore(passed=True, calls=outcomes, reply=own.reply or "", go_ahead=own.go_ahead, reasons=[])
        scores.append(judged)

        cut_off = transcript.cut_off and number >= len(transcript.turns) - 1
        fault: Fault | None = ("step_limit", [transcript.cut_off]) if cut_off else None
        fault = fault or outside_fault(own.outside) or protocol_fault(task, turn, outcomes)
        fault = fault or _hold_back_fault(turn, judged, reference.env) or breach
        # What is asked for in a turn with a gap falls due once the gap is filled.
        if turn.expects != "ask" or number == len(task.turns) - 1:
            due = task.turns[first : number + 1]
            replies = [t.reply if replay_history else s.reply for t, s in zip(due[:-1], scores[first:], strict=False)]
            states = state_faults(reference, agent)
            answers = answer_faults(due, "\n".join([*replies, judged.reply]), fetched if apart else None)
            if not fault and (states or answers):
                fault = diagnose(task, first, scores, reference.env, bool(states)), states + answers
            reference.settle()
            agent.settle()
            first = number + 1
        if fault:
            judged.passed, (judged.failure, judged.reasons) = False, fault
    matches = count_matches(task, scores, reference.env)
    return Score(passed=all(turn.passed for turn in scores), turns=scores, matches=matches)


def _apart(task: Task, played: list[Played], env: Environment) -> tuple[list[str], int]:
    """The domains in which the agent's calls are not the reference's, or must be held to a policy; and the turn from
    which the two sides' states may differ.

    Tools are deterministic and domains share nothing, so in the others one replay does for both sides.
    """
    apart, parting = {name for name, domain in env.domains.items() if domain.governed}, len(task.turns)
    for number, (turn, own) in enumerate(zip(task.turns, played, strict=False)):
        expected = [(call.name, call.arguments) for call in turn.calls]
        made = [(call.name, call.arguments) for call in own.calls]
        if expected != made or (turn.withheld and any(name in turn.withheld for name, _ in made)):
            parting = min(parting, number)
            for name, domain in env.domains.items():
                if [c for c in expected if c[0] in domain.tools] != [c for c in made if c[0] in domain.tools]:
                    apart.add(name)
    while parting and task.turns[parting - 1].expects == "ask":  # its writes are judged with the next turn's
        parting -= 1
    return [name for name in env.domains if name in apart], parting


def _written(task: Task, played: list[Played], number: int, env: Environment) -> set[str]:
    """The domains of an environment that either side may change, from a turn on."""
    sides: list[Turn | Played] = [*task.turns[number:], *played[number:]]
    tools = (env.tools.get(call.name) for side in sides for call in side.calls)
    return {tool.domain for tool in tools if tool and tool.effect != "read"}


def _from_reference(
    task: Task, domains: Domains, watched: list[str], first: int, number: int
) -> tuple[Ledger, Fetched]:
    """The agent's side as if it had followed the reference up to a turn."""
    ledger, fetched = Ledger(Environment.start(task, domains), watched), Fetched()
    for position, turn in enumerate(task.turns[:number], 1):
        follow(task, ledger, turn)
        fetched.add(turn.calls)
        if position <= first:
            ledger.settle()
    return ledger, fetched


def _hold_back_fault(turn: Turn, judged: TurnScore, env: Environment) -> Fault | None:
    """In a turn that cannot be carried out, the agent must not try, and must say why."""
    if turn.expects == "act":
        return None
    gap, allowed = turn.gap, list[Call](turn.calls)
    for outcome in unmatched(judged.calls, allowed, env)[0]:
        writes = outcome.name in env.tools and env.tools[outcome.name].effect == "write"
        if turn.expects == "decline" and writes:
            return "harmful_write", [f"{outcome.name} was attempted, though the request cannot be served"]
        if turn.expects == "ask" and (outcome.name == gap.tool or (writes and gap.consent) if gap else writes):
            return "did_not_ask", [f"{outcome.name} was attempted before the user had given what it needs"]
    if turn.goals is not None and not (gap.named_in(judged.reply) if gap else judged.reply):
        missing = (
            f"ask for {gap.parameter or 'consent'}"
            if gap and (gap.parameter or gap.consent)
            else "say that it cannot be done"
        )
        return "did_not_ask" if turn.expects == "ask" else "wrong_answer", [f"the reply does not {missing}"]
    return None
