"""The user leaves out a value that cannot be found or defaulted, and gives it when asked."""

from contextlib import suppress
from typing import Any

from pydantic_core import to_jsonable_python

from turnsmith.core.domain import Domain
from turnsmith.core.grammar import stems
from turnsmith.core.kinds import Entity
from turnsmith.core.request import Request
from turnsmith.core.task import Gap
from turnsmith.generators.arguments import invent
from turnsmith.generators.categories.base import Category, has_request_for
from turnsmith.generators.goals import wordable
from turnsmith.generators.plan import Step, Unfit
from turnsmith.generators.trail import Trail


class MissingParameter:
    """Withholds one of the parameters that a request has `gaps` for."""

    def suits(self, request: Request[Any]) -> bool:
        return bool(request.gaps) and request.tool.effect == "write"

    def prepare(self, trail: Trail, lead: Domain[Any]) -> None:
        pass

    def apply(self, trail: Trail, step: Step) -> bool:
        if step.gap or step.proviso or step.link == "again":
            return False
        request = step.request
        for name in trail.scene.rng.sample(list(request.gaps), len(request.gaps)):
            kind, source = request.parameter_kinds[name], step.sources.get(name)
            # With one of its kind under discussion, a sensible assistant might well assume that one.
            parameter = request.tool.parameters[name]
            guessable = trail.focus.ever(parameter.kind or kind, None) or not parameter.required
            if not source or guessable or not wordable(request.gaps[name], step, name):
                continue
            if source.type != "stated" and not isinstance(kind, Entity):
                continue
            if step.arguments[name] in [*trail.heard, *(v for other in trail.this_exchange() for v in other.known)]:
                continue
            if (alternative := _alternative(trail, step, name)) is not None:
                # Whatever stands in for the value in the user's words ("a coworker") names it too.
                stand_ins = [stem for stem in stems(request.gaps[name]) if stem not in stems(request.asks)]
                called = [*kind.called, *stand_ins, *(["which"] if isinstance(kind, Entity) else [])]
                step.gap = Gap(
                    tool=request.tool.name, parameter=name, called=[*dict.fromkeys(called)], alternative=alternative
                )
                step.slip = None
                return True
        return False


def _alternative(trail: Trail, step: Step, name: str) -> Any:
    """Another value that the tool accepts and that ends differently."""
    tool, ready = step.request.tool, step.ready
    trial = Step(step.request, step.link, step.exchange, ready, ready, arguments=step.arguments)
    draw = trail.draw(trial, tool)
    draw.args, draw.records, draw.note = tool.parse(step.arguments), step.records, "Something else | entirely"
    for _ in range(3):
        with suppress(Unfit):
            value = to_jsonable_python(invent(trial, draw, tool.parameters[name]))
            after, _, refused = ready.after(tool.name, step.arguments | {name: value})
            if not refused and after.states[tool.domain] != step.after.states[tool.domain]:
                return value
    return None


TWIST = MissingParameter()
CATEGORY = Category(
    lambda stage: stage.conversation([TWIST]), has_request_for(TWIST), "a write with a required parameter, or `gaps`"
)
