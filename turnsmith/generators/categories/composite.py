"""Two or three of the other categories' difficulties in one conversation."""

from typing import Any

from turnsmith.core.domain import Domain
from turnsmith.core.task import Task
from turnsmith.generators.categories import long_context, missing_functions, missing_params
from turnsmith.generators.categories.base import Category, Stage
from turnsmith.generators.walk import Twist

_PARTS = {"long_context": long_context, "missing_params": missing_params, "missing_functions": missing_functions}


def _possible(domain: Domain[Any]) -> list[str]:
    return [name for name, module in _PARTS.items() if module.CATEGORY.leads(domain)]


def _make(stage: Stage) -> Task:
    names, rng = _possible(stage.aim.lead), stage.scene.rng
    if len(names) == 3 and rng.random() < 0.85:
        names.remove(rng.choices(names, (5, 1, 1))[0])
    twists: list[Twist] = [long_context.twist(stage) if n == "long_context" else _PARTS[n].TWIST for n in names]
    task = stage.conversation(twists)
    task.variant = "+".join(names)
    return task


CATEGORY = Category(
    _make,
    lambda domain: len(_possible(domain)) > 1,
    "what two of missing_params, missing_functions and long_context take",
)
