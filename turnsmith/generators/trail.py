"""The trail that a walk leaves: the live state, the calls made, and what the user knows by now."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic_core import to_json, to_jsonable_python

from turnsmith.core.draw import Draw, Scene
from turnsmith.core.environment import Environment
from turnsmith.core.focus import Focus
from turnsmith.core.request import Request
from turnsmith.core.shape import values_at
from turnsmith.core.state import State
from turnsmith.core.task import Call, Source
from turnsmith.core.tool import Tool
from turnsmith.generators.plan import Step, Unfit

LONG_RESULT = 6000
"""Characters of JSON. A task has at most one result this long, so that its size stays what was asked for."""


@dataclass(slots=True)
class Trail:
    """Steps are tried on their own environments, and only `commit` changes the trail."""

    scene: Scene
    env: Environment
    steps: list[Step] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    focus: Focus = field(default_factory=Focus)
    heard: set[Any] = field(default_factory=set)
    peeks: dict[tuple[Tool, str], tuple[State, tuple[Any, bool]]] = field(default_factory=dict)
    haystack: str | None = None
    """In a long-context task, the tool whose result is long."""
    findable: Container[Any] = ()
    needle: Call | None = None
    """The call that returned that long result, once it is made."""

    def draw(self, step: Step, tool: Tool) -> Draw[Any]:
        """A fresh draw for a tool, on the state that the step has reached."""
        return Draw.within(self.scene, step.after.states[tool.domain], self.done, {})

    def copy(self) -> "Trail":
        """A trail on which several steps can be tried together."""
        lists = {name: getattr(self, name).copy() for name in ("steps", "calls", "done", "focus", "heard")}
        return replace(self, **lists)

    @property
    def start(self) -> Environment:
        """The environment before the first step."""
        return self.steps[0].before if self.steps else self.env

    def this_exchange(self) -> list[Step]:
        """The steps that the user has already asked for in the turn being planned."""
        return [step for step in self.steps if step.exchange == self.focus.exchange]

    def peek(self, step: Step, tool: Tool, arguments: dict[str, Any]) -> tuple[Any, bool]:
        """What a read would return, without making it part of the conversation."""
        env = step.after
        # Writes wait for consent, so all the reads of a turn come before any of them.
        if waiting := next((other for other in self.this_exchange() if other.request.tool.consent), None):
            env = waiting.ready
        state, key = env.states[tool.domain], (tool, repr(arguments))
        if key not in self.peeks or self.peeks[key][0] is not state:
            self.peeks[key] = state, env.call(tool.name, arguments)
        return self.peeks[key][1]

    def run(self, step: Step, tool: Tool, arguments: dict[str, Any], sources: dict[str, Source]) -> Call:
        """Make a call as part of a step."""
        step.after, result, refused = step.after.after(tool.name, arguments)
        return self.record(step, tool, arguments, sources, result, refused)

    def record(
        self, step: Step, tool: Tool, arguments: dict[str, Any], sources: dict[str, Source], result: Any, refused: bool
    ) -> Call:
        """Add a call that has been run to a step."""
        if self.haystack and (self.needle or tool.name != self.haystack) and is_long(result):
            raise Unfit
        defaults = {name: Source(type="default") for name in tool.parameters if name not in arguments}
        call = Call(
            id=f"c{len(self.calls) + len(step.calls) + 1}",
            name=tool.name,
            arguments=arguments,
            result=result,
            effect=tool.effect,
            refused=refused,
            sources=sources | defaults,
        )
        step.calls.append(call)
        return call

    def earlier(self, step: Step, tool: Tool, arguments: dict[str, Any], result: Any) -> Call | None:
        """The same call with the same result, if it has been made."""
        made = (*self.calls, *step.calls)
        return next((c for c in made if c.name == tool.name and c.arguments == arguments and c.result == result), None)

    def meet_needs(self, step: Step, tool: Tool, depth: int = 0) -> None:
        """Make the calls that a tool's unmet conditions demand."""
        for condition in tool.needs:
            if condition.holds(step.after.states[tool.domain]):
                continue
            domain = step.after.domains[tool.domain]
            givers = [t for t in domain.tools.values() if condition in t.gives and domain.requests[t.name]]
            if not givers or depth > len(domain.tools):
                raise Unfit
            giver = self.scene.rng.choice(givers)
            self.meet_needs(step, giver, depth + 1)
            requests = domain.requests[giver.name]
            request = next((request for request in requests if request.offer), requests[0])
            call = self.run(step, giver, *self._offered(step, request))
            if call.refused:
                raise Unfit
            step.met.append((condition, request, call))

    def commit(self, step: Step) -> None:
        """Make a step part of the conversation."""
        self.steps.append(step)
        self.calls += step.calls
        self.env = step.after
        self.focus.note(self.env.tools[step.call.name], step.call, step.facts)
        self.heard.update(step.known)
        if step.happened:
            self.done.append(step.call.name)
            told = (value for path in step.request.told for value in values_at(step.call.result, path))
            self.heard.update(value for value in told if type(value) not in (dict, list))
        if self.haystack and not self.needle:
            self.needle = next((call for call in step.calls if is_long(call.result)), None)

    def _offered(self, step: Step, request: Request[Any]) -> tuple[dict[str, Any], dict[str, Source]]:
        """The arguments of an unmentioned call, which the user volunteers: a password, say."""
        draw, sources = self.draw(step, request.tool), {}
        for name, parameter in request.tool.parameters.items():
            if parameter.required:
                kind = request.parameter_kinds[name]
                drawer = request.draw.get(name) or kind.draw
                if drawer is None or not request.offer:
                    raise Unfit
                draw.args[name] = drawer(draw)
                sources[name] = Source(
                    type="stated", words=draw.rng.choice(kind.spellings(draw.args[name], draw.today))
                )
        return to_jsonable_python(draw.args), sources


def is_long(result: Any) -> bool:
    """Whether a result is a haystack."""
    return len(to_json(result)) > LONG_RESULT
