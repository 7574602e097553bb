"""Requests that depend on a number: "but only if it's under $50"."""

from turnsmith.core import grammar
from turnsmith.core.request import If
from turnsmith.core.shape import values_at
from turnsmith.core.task import Fact, Proviso
from turnsmith.generators.arguments import consult
from turnsmith.generators.mentions import state
from turnsmith.generators.plan import Step, Unfit
from turnsmith.generators.trail import Trail


def attach(trail: Trail, step: Step, test: If, holds: bool) -> None:
    """Look the number up and set a round threshold on the side of it that gives the wanted outcome."""
    tool, rng = step.after.tools[test.tool], trail.scene.rng
    call = consult(trail, step, tool, {})
    (found,) = values_at(call.result, test.field)
    higher = holds == (test.test == "below")
    rough = float(f"{found * (1 + rng.uniform(0.06, 0.25) * (1 if higher else -1)):.2g}")
    threshold = round(rough) if isinstance(found, int) or rough >= 10 else rough
    if found in trail.heard or threshold <= 0 or threshold == found or (threshold > found) != higher:
        raise Unfit
    spoken = state(trail.scene, tool.returns.at(test.field).kind, threshold).words
    words = grammar.fill(grammar.phrase(test.words, rng), lambda _: spoken)
    proviso = Proviso.model_validate(
        {
            "words": words,
            "call": call.id,
            "field": test.field,
            "test": test.test,
            "threshold": threshold,
            "holds": holds,
        }
    )
    step.proviso = test, proviso, found
    if not holds:
        # Nothing else is done, so a lookup for any other argument would be needless.
        others = [source for name, source in step.sources.items() if name not in call.arguments]
        if call not in step.calls or any(source.call for source in others):
            raise Unfit
        step.call = call
        step.facts = [Fact(field=test.field, value=[found], long=True)]
