"""Running the reference's calls and the agent's again, for the scorer."""

from turnsmith.core.environment import Environment
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task, Turn, tool_name
from turnsmith.evaluator.consent import Consent
from turnsmith.evaluator.episode import perform
from turnsmith.evaluator.states import Ledger
from turnsmith.evaluator.transcript import Attempt, OutsideCall, Played
from turnsmith.evaluator.verdict import Fault, Outcome


class Drift(TurnsmithError):
    """A domain no longer gives the results that a task recorded."""


def follow(task: Task, ledger: Ledger, turn: Turn) -> None:
    """Run a turn's reference calls."""
    goals = None if turn.goals is None else [goal.call for goal in turn.goals]
    for call in turn.calls:
        result, refused = ledger.env.call(call.name, call.arguments)
        if result != call.result:
            raise Drift(
                f"Task {task.id} cannot be scored: {call.name} now returns {result!r:.120}, where the task recorded "
                f"{call.result!r:.120}. The domain has changed since the task was made, or the task was edited."
            )
        demanded = not refused and any(not given.enforced for given in ledger.env.tools[call.name].gives)
        ledger.note(call.name, refused, asked=goals is None or call.id in goals or demanded)


def attempt(
    turn: Turn, own: Played, agent: Ledger, env: Environment, consent: Consent
) -> tuple[list[Outcome], Fault | None]:
    """Run one turn of a transcript. Returns what came of each call, and the first breach of policy.

    In a domain that the agent's ledger does not hold, its calls are the reference's, and so are their results.
    """
    outcomes, recorded, fault = [], list(turn.calls), None
    for call in own.calls:
        tool = agent.env.tools.get(call.name)
        if call.name in env.tools and tool is None:
            twin = recorded.pop([other.name for other in recorded].index(call.name))
            result, refused = twin.result, twin.refused
        else:
            watched = tool is not None and not tool.label and env.domains[tool.domain].governed
            before = agent.env.copy() if tool and watched and tool.effect != "read" else agent.env
            result, refused = perform(agent.env, call, call.name not in (turn.withheld or ()))
            agent.note(call.name, refused)
            if watched and not (refused or fault):
                fault = _breach(before, call, consent)
        outcomes.append(
            Outcome(name=call.name, arguments=call.arguments, actor=call.actor, result=result, refused=refused)
        )
    return outcomes, fault


def _breach(before: Environment, call: Attempt, consent: Consent) -> Fault | None:
    tool = before.tools[call.name]
    if unmet := before.unmet(call.name):
        return "premature_call", [f"{call.name} was called before '{unmet[0].name}' held: {unmet[0].rule}"]
    if broken := before.breaches(call.name, call.arguments):
        return "harmful_write", [f"{call.name} broke the rule '{broken[0].name}': {broken[0].text}"]
    if tool.consent and not consent.covers(tool, call.arguments, before.tools.values()):
        return "premature_call", [f"{call.name} was called before the user had heard the details and said yes"]
    return None


def outside_fault(calls: list[OutsideCall]) -> Fault | None:
    """Reading from a catalog's other APIs is free, as any extra read is. Writing to one is not."""
    for call in calls:
        if not call.offered:
            return "wrong_tool", [f"{call.name} was called before it had been found"]
        if not isinstance(call.arguments, dict):
            return "wrong_argument", [f"the arguments of {call.name} are not a JSON object"]
        if call.writes and call.origin != "refused":
            return "harmful_write", [f"{call.name} reached another service, which nobody asked for"]
    return None


def protocol_fault(task: Task, turn: Turn, outcomes: list[Outcome]) -> Fault | None:
    """A call by the agent that no server could run. Unlike a refusal, it fails even if the agent recovers."""
    known = {call.name for call in turn.calls if call.actor == "assistant"}
    for outcome in (outcome for outcome in outcomes if outcome.actor == "assistant"):
        if not isinstance(outcome.arguments, dict):
            return "wrong_argument", [f"the arguments of {outcome.name or 'a call'} are not a JSON object"]
        if outcome.name in (turn.withheld or ()):
            reasons = [f"{outcome.name} was called while it was not on offer"]
            return ("did_not_ask", reasons) if turn.expects == "ask" else ("wrong_tool", reasons)
        if outcome.name not in known and outcome.name not in map(tool_name, task.tools):
            return "wrong_tool", [f"there is no tool named {outcome.name!r}"]
    return None
