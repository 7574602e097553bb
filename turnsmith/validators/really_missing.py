"""A withheld value is the user's to choose, and a withheld tool has no substitute."""

from collections.abc import Iterator
from typing import Any

from turnsmith.core.changes import changes
from turnsmith.core.environment import Environment
from turnsmith.core.reading import has_words
from turnsmith.core.task import Gap, Task, tool_name
from turnsmith.core.tool import Tool
from turnsmith.validators.grounded import reads
from turnsmith.validators.replay import Finding, Moment, Replay


def check(replay: Replay) -> Iterator[Finding]:
    task = replay.task
    for number, turn in enumerate(task.turns):
        if turn.expects == "act":
            continue
        if not replay.has_meaning:
            yield from _imported_faults(replay.task, number)
            continue
        if (gap := turn.gap) is None:
            yield number, "the turn does not record what is missing"
            continue
        if gap.consent or gap.rule:  # the policy check covers these
            if not gap.named_in(turn.reply):
                yield number, "the reply does not ask for consent" if gap.consent else "the reply does not decline"
            continue
        offered = {tool_name(tool) for tool in task.offered(number)}
        if not gap.parameter and gap.tool in offered:
            yield number, f"{gap.tool} is on offer"
        if not gap.named_in(turn.reply):
            yield number, "the reply does not say what is missing"
        if turn.expects == "decline":
            continue
        moment = next((m for m in replay.moments if m.turn == number + 1 and m.call.name == gap.tool), None)
        if moment is None or moment.tool is None:
            yield number, f"the next turn does not call {gap.tool}"
        elif gap.parameter:
            yield from ((number, fault) for fault in _value_faults(replay, moment, moment.tool, gap, gap.parameter))
        else:
            others = [tool for name, tool in replay.start.tools.items() if name in offered and tool.effect == "write"]
            for other in others:
                if other.name in moment.tool.substitutes or _stands_in(moment, moment.tool, other):
                    yield number, f"{other.name} can stand in for {gap.tool}"

    if any(turn.expects != "act" for turn in task.turns):
        replay.require_meaning()


def _imported_faults(task: Task, number: int) -> Iterator[Finding]:
    """What can be told without the meaning: a tool that is offered next is not the one that the request needed."""
    following = task.turns[number + 1 : number + 2]
    added = set(task.turns[number].withheld or ()).difference(*(turn.withheld or () for turn in following))
    if added and not any(call.name in added for turn in following for call in turn.calls):
        yield number, f"the request is held back for want of {', '.join(sorted(added))}, and then done without"


def _value_faults(replay: Replay, moment: Moment, tool: Tool, gap: Gap, name: str) -> Iterator[str]:
    value, kinds = moment.call.arguments[name], replay.kinds(moment, name)
    source, asked = (moment.call.sources or {}).get(name), replay.task.turns[moment.turn - 1].user
    if not tool.parameters[name].required:
        yield f"{name} has a default"
    if reads(replay, kinds, value, asked) or (source and has_words(asked, source.words)):
        yield f"the user has already given {name}"
    if any(moment.focus.ever(kind, None) for kind in kinds):
        yield f"the conversation already suggests a value for {name}"
    other, _, refused = moment.before.after(tool.name, moment.call.arguments | {name: gap.alternative})
    if refused or _same_outcome(moment, tool, other):
        yield f"{name} has no second valid choice with another outcome"


def _stands_in(moment: Moment, withheld: Tool, other: Tool) -> bool:
    """Try another tool on the same values, matched by name and then by kind."""
    if other.domain != withheld.domain:
        return False
    given: dict[Any, Any] = {withheld.parameters[name].kind: value for name, value in moment.call.arguments.items()}
    given = {**given, **moment.call.arguments}
    given.pop(None, None)
    arguments = {
        n: given.get(n, given.get(p.kind)) for n, p in other.parameters.items() if n in given or p.kind in given
    }
    if any(parameter.required and name not in arguments for name, parameter in other.parameters.items()):
        return False
    env, _, refused = moment.before.after(other.name, arguments)
    return not refused and _same_outcome(moment, withheld, env)


def _same_outcome(moment: Moment, tool: Tool, env: Environment) -> bool:
    return not changes(moment.after.dump(tool.domain), env.dump(tool.domain), env.domains[tool.domain].shape)
