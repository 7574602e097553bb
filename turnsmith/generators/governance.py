"""Planning under a policy: the reads that it demands, the values that it decides, and the requests that it forbids."""

from copy import copy
from typing import Any

from pydantic_core import to_jsonable_python

from turnsmith.core import grammar
from turnsmith.core.draw import Draw
from turnsmith.core.policy import Rule
from turnsmith.core.request import Request
from turnsmith.core.shape import values_at
from turnsmith.core.task import Fact, Source
from turnsmith.generators.arguments import bind, consult, convey, invent
from turnsmith.generators.plan import Step, Unfit
from turnsmith.generators.trail import Trail


def rules_on(step: Step) -> list[Rule[Any]]:
    """The rules that apply to a step's tool."""
    tool = step.request.tool
    return [rule for rule in step.after.domains[tool.domain].policy if tool.name in rule.tools]


def decided(request: Request[Any], rules: list[Rule[Any]]) -> dict[str, Any]:
    """The parameters that a rule decides and that the request leaves to it, each with the rule's function."""
    spoken = {slot for template in grammar.templates(request.asks) for slot in template.slots}.union(request.fixed)
    return {name: value for rule in rules for name, value in (rule.sets or {}).items() if name not in spoken}


def apply(trail: Trail, step: Step, draw: Draw[Any], rules: list[Rule[Any]]) -> None:
    """Fill in what the rules decide, and read what they depend on. Marks the step if one of them forbids it."""
    tool = step.request.tool
    for name, value in decided(step.request, rules).items():
        bind(step, draw, name, value(draw.state, _with_defaults(step, draw.args)), Source(type="policy"))
    if step.after.after(tool.name, step.arguments)[2]:
        raise Unfit
    broken = step.after.breaches(tool.name, step.arguments)
    if broken:
        # A refusal stands alone in its turn, and for one reason, so that there is one right thing to say.
        if len(broken) > 1 or not (broken[0].declines and broken[0].evidence) or trail.this_exchange() or step.rest:
            raise Unfit
        step.declined, rules = broken[0], broken
    names = dict.fromkeys(fact.partition(".")[0] for rule in rules for fact in rule.evidence)
    step.evidence = [consult(trail, step, step.after.tools[name], {}) for name in names]
    if step.declined:
        path = step.declined.evidence[0].partition(".")[2]
        found = values_at(step.evidence[0].result, path)
        if len(found) != 1:
            raise Unfit
        step.facts = [Fact(field=path, value=found, long=True)]
        # Repeating what the user asked for gives no reason. Then only the rule's own words for it will do.
        if found[0] not in step.arguments.values():
            step.facts.append(Fact(field=path, value=found[0], also=list(step.declined.reasons) or None))


def depends_on_order(trail: Trail, step: Step) -> bool:
    """Whether a rule would judge this write, or one asked for with it, otherwise if this one came first.

    "Add two bags and move me to basic economy" has two right outcomes, since the free allowance changes.
    """
    for earlier in trail.this_exchange() if step.call.effect == "write" else ():
        if earlier.call.effect == "write" and earlier.happened:
            first, _, refused = earlier.ready.after(step.call.name, step.arguments)
            if refused or first.after(earlier.call.name, earlier.arguments)[2]:
                continue  # the tools leave no choice
            if earlier.ready.breaches(step.call.name, step.arguments) or first.breaches(
                earlier.call.name, earlier.arguments
            ):
                return True
    return False


def first_thought(trail: Trail, step: Step, draw: Draw[Any]) -> Step | None:
    """The step as the user first asks for it, with one other value, which they change when asked to confirm."""
    request = step.request
    names = [name for name, source in step.sources.items() if source.words and source.type != "recalled"][1:]
    if not names or trail.this_exchange():
        return None
    name = draw.rng.choice(names)
    earlier, ready = copy(step), step.ready
    earlier.after, earlier.calls, earlier.known, earlier.look_alikes = ready, step.calls[:-1], [], []
    try:
        value = to_jsonable_python(invent(earlier, draw, request.tool.parameters[name]))
        source = convey(trail, earlier, draw, name, value)
    except Unfit:
        return None
    arguments = step.arguments | {name: value}
    earlier.after, result, refused = ready.after(request.tool.name, arguments)
    needs_more = len(earlier.calls) != len(step.calls) - 1 or source.type == "recalled"
    if refused or needs_more or value == step.arguments[name] or ready.breaches(request.tool.name, arguments):
        return None
    earlier.arguments, earlier.slip = arguments, (name, source.words)
    earlier.call = step.call.model_copy(update={"arguments": arguments, "result": result})
    return earlier


def _with_defaults(step: Step, arguments: dict[str, Any]) -> dict[str, Any]:
    return {p.name: p.default for p in step.request.tool.parameters.values() if not p.required} | arguments
