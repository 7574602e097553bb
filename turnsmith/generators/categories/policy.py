"""Customer service under a policy: identify the customer, get consent, and decline what the rules forbid."""

from turnsmith.core.task import Scenario, Task
from turnsmith.generators.assemble import assemble
from turnsmith.generators.categories.base import Category, Stage
from turnsmith.generators.plan import Unfit
from turnsmith.generators.walk import Walk

REQUEST_WEIGHTS = (30, 45, 25)
GOAL_WEIGHTS = (65, 35, 0)


def _make(stage: Stage) -> Task:
    for _ in range(4):
        plan = Walk.begin(stage.routes, stage.aim, stage.scene, ()).plan(REQUEST_WEIGHTS, GOAL_WEIGHTS)
        # With nothing but questions in it, a conversation would not test the policy.
        if any(step.call.effect == "write" for step in plan.steps):
            break
    else:
        raise Unfit
    task = assemble(plan, stage.id, stage.category)
    task.variant = "+".join(sorted({step.declined.name for step in plan.steps if step.declined}))
    wishes = []
    for before, turn in zip([None, *task.turns], task.turns, strict=False):
        if not (before and before.gap and before.gap.consent):
            wishes.append(turn.user)
        elif turn.expects == "ask":
            wishes.append(f"(When you are asked to confirm that, change your mind:) {turn.user}")
    offered = (call.arguments for step in plan.steps for _, _, call in step.met)
    details = [f"your {name.replace('_', ' ')} is {value}" for given in offered for name, value in given.items()]
    task.scenario = Scenario(
        reason=wishes[0],
        then=wishes[1:],
        knows=f"You are {stage.scene.user.name}{''.join(f'; {detail}' for detail in details)}.",
        preferences="Say yes when the agent describes what you asked for. Accept a refusal, and take no alternative.",
        stop="Stop once each request has been carried out or refused, or when you are handed over.",
    )
    return task


CATEGORY = Category(_make, lambda domain: domain.governed and not domain.faults, "a policy", alone=True)
