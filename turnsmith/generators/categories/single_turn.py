"""One request on its own: simple, a choice among tools, parallel calls, or one that no tool on offer serves."""

from contextlib import suppress
from dataclasses import replace

from turnsmith.core.task import Gap, Task, Turn, tool_name
from turnsmith.generators.assemble import assemble, schemas, system_prompt
from turnsmith.generators.categories.base import Category, Stage
from turnsmith.generators.goals import plan_goal
from turnsmith.generators.plan import Link, Unfit
from turnsmith.generators.trail import Trail
from turnsmith.generators.walk import Walk

VARIANTS = ("simple", "choice", "parallel", "irrelevant")
DECLINES = """
    [Sorry|I'm afraid], I can't help with that: none of the tools I have here does it.
    I don't have a tool for that, so I can't do it from here.
"""


def _make(stage: Stage) -> Task:
    rng, lead = stage.scene.rng, stage.aim.lead
    strangers = [domain for domain in stage.domains if domain.primary and domain is not lead and CATEGORY.takes(domain)]
    variant = rng.choice(VARIANTS if strangers and lead.primary else VARIANTS[:-1])
    walk = Walk.begin(stage.routes, replace(stage.aim, helper=None, source=None), stage.scene, ())
    start = walk.trail.env
    walk.trail = _asked(walk, variant)
    task = assemble(walk.finish(start), stage.id, stage.category)
    task.variant = variant
    if variant == "simple":
        task.tools = [tool for tool in task.tools if tool_name(tool) == task.turns[0].calls[0].name]
    elif variant == "irrelevant":
        other, asked = rng.choice(strangers), task.turns[0]
        gap = Gap(tool=asked.calls[0].name, called=[])
        task.turns = [
            Turn(user=asked.user, expects="decline", calls=[], reply=stage.scene.text(DECLINES), goals=[], gap=gap)
        ]
        task.domains, task.tools = [other.name], schemas((other,))
        task.system = system_prompt(stage.scene, (other,))
        task.initial_config = {other.name: other.recipe(stage.scene).model_dump(mode="json")}
    return task


def _asked(walk: Walk, variant: str) -> Trail:
    """The trail of one turn, on the first topic that has a request for the variant."""
    while walk.topics:
        for request, _ in walk.candidates():
            # Without arguments, every such task would be the same one. A read might be answered from general knowledge.
            if not request.tool.parameters or (variant == "irrelevant" and request.tool.effect != "write"):
                continue
            with suppress(Unfit):
                trail = walk.trail.copy()
                for position in range(trail.scene.rng.randint(2, 3) if variant == "parallel" else 1):
                    link: Link = "parallel" if position else "topic"
                    trail.commit(plan_goal(trail, request, link, plainly=variant == "simple"))
                return trail
        del walk.topics[0]
    raise Unfit


CATEGORY = Category(_make)
