"""The record that the user describes is buried in a very long result."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from turnsmith.core.domain import Domain
from turnsmith.core.errors import Refusal
from turnsmith.core.kinds import Entity
from turnsmith.core.request import Request
from turnsmith.generators.categories.base import Category, Stage
from turnsmith.generators.plan import Step, Unfit
from turnsmith.generators.trail import Trail, is_long

CHARACTERS_PER_TOKEN = 2.4
"""In compact JSON of ids, dates and names. `docs/measurements.md` says how this was measured."""
_SAMPLE = 30


@dataclass(frozen=True)
class LongContext:
    """Grows the lead domain's haystack to a size, and holds the walk to a goal that needs it."""

    tool: str
    tokens: int

    def suits(self, request: Request[Any]) -> bool:
        kinds = request.parameter_kinds.values()
        return any(find.tool == self.tool for kind in kinds if isinstance(kind, Entity) for find in kind.found)

    def prepare(self, trail: Trail, lead: Domain[Any]) -> None:
        if lead.haystack is None:
            raise Unfit
        state, tool, sizes = trail.env.states[lead.name], lead.tools[self.tool], []
        for count in (0, _SAMPLE):
            arguments = lead.haystack.grow(trail.scene, state, count)
            try:
                sizes.append(len(to_json(tool.apply(state, arguments))))
            except Refusal:
                raise Unfit from None
        if sizes[1] <= sizes[0]:
            raise Unfit  # nothing could be added to this state
        per_record = (sizes[1] - sizes[0]) / _SAMPLE
        lead.haystack.grow(trail.scene, state, round((self.tokens * CHARACTERS_PER_TOKEN - sizes[1]) / per_record))
        trail.haystack = self.tool
        trail.findable = lead.haystack.findable(state) if lead.haystack.findable else ()

    def apply(self, trail: Trail, step: Step) -> bool:
        cited = {source.call for source in step.sources.values()}
        return any(call.id in cited and is_long(call.result) for call in step.calls)


def twist(stage: Stage) -> LongContext:
    """The twist for a task's lead domain."""
    haystack = stage.aim.lead.haystack
    return LongContext(haystack.tool if haystack else "", stage.config.context_tokens)


CATEGORY = Category(
    lambda stage: stage.conversation([twist(stage)]),
    lambda domain: domain.haystack is not None,
    "a listing that cannot be filtered by name, or a `haystack`",
)
