"""A tool that nothing can stand in for is withheld, and offered once the assistant says that it is missing."""

from typing import Any

from turnsmith.core import grammar
from turnsmith.core.domain import Domain
from turnsmith.core.request import Request
from turnsmith.core.task import Gap
from turnsmith.generators.categories.base import Category, has_request_for
from turnsmith.generators.plan import Step
from turnsmith.generators.trail import Trail


class MissingFunction:
    """Withholds the tool of a write. What a read returns can too often be had, or worked out, some other way."""

    def suits(self, request: Request[Any]) -> bool:
        tool = request.tool
        return tool.effect == "write" and not tool.substitutes and not tool.gives

    def prepare(self, trail: Trail, lead: Domain[Any]) -> None:
        pass

    def apply(self, trail: Trail, step: Step) -> bool:
        tool = step.request.tool
        if step.gap or step.proviso or any(earlier.request.tool is tool for earlier in trail.steps):
            return False
        called = grammar.stems(f"{tool.name} {tool.summary.split('. ')[0]} {step.request.asks}")
        step.gap = Gap(tool=tool.name, called=list(called))
        return True


TWIST = MissingFunction()
CATEGORY = Category(
    lambda stage: stage.conversation([TWIST]), has_request_for(TWIST), "a write tool that has no substitute"
)
