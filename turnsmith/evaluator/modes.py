"""Other ways of setting a task that has a scenario. Each is the task itself, changed."""

from typing import Literal

from pydantic_core import to_json

from turnsmith.core.environment import Domains
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.policy_text import policy_text
from turnsmith.core.task import Task

Mode = Literal["default", "no-user", "oracle-plan"]
PolicyStyle = Literal["plain", "workflow"]
_ALONE = (
    "The customer has left the ticket below and cannot be reached. They agree in advance to whatever it asks for, and "
    "you have their device's tools as well as your own. Your first message ends the conversation, so send it last."
)
_PLAN = "These steps, in order, resolve the case. You must still keep to the policy:"


def restaged(task: Task, domains: Domains, mode: Mode, policy: PolicyStyle) -> Task:
    """The task as an agent meets it in some mode."""
    if (mode, policy) == ("default", "plain"):
        return task
    if task.scenario is None:
        raise TurnsmithError(f"--mode and --policy are for policy and dual_control tasks, and {task.id} is neither.")
    system, tools = task.system, task.tools
    if policy == "workflow":
        domain = domains[task.domains[0]]
        if policy_text(domain) not in system:
            raise TurnsmithError(f"The policy of {domain.name} has changed since task {task.id} was made.")
        system = system.replace(policy_text(domain), policy_text(domain, workflow=True))
    if mode == "no-user":
        system, tools = f"{system}\n{_ALONE}", tools + (task.user_tools or [])
    elif mode == "oracle-plan":
        steps = [
            f"- have the customer {domains[task.domains[0]].tools[call.name].label}"
            if call.actor == "user"
            else f"- call {call.name} {to_json(call.arguments).decode()}"
            for call in task.calls()
            if call.effect != "read"
        ]
        refusals = [f"- decline to call {turn.forbidden.name}" for turn in task.turns if turn.forbidden]
        system = "\n".join([system, _PLAN, *steps, *refusals])
    return task.model_copy(update={"system": system, "tools": tools})


def ticket(task: Task) -> str:
    """What an absent customer has written."""
    scenario = task.scenario
    if scenario is None or scenario.faults:
        return task.turns[0].user
    # Without the turns that only say yes.
    consented = [bool(turn.gap and turn.gap.consent) for turn in task.turns]
    return "\n".join(t.user for n, t in enumerate(task.turns) if not (n and consented[n - 1] and t.expects == "act"))
