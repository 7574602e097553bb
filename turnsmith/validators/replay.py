"""A task's calls run afresh from its initial state, with each moment kept for the checks to look at."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from turnsmith.core.domain import Domain
from turnsmith.core.environment import Domains, Environment
from turnsmith.core.focus import Focus
from turnsmith.core.kinds import Kind
from turnsmith.core.task import Call, Goal, Source, Task
from turnsmith.core.tool import Tool

Finding = tuple[int | None, str]
"""A turn, and what is wrong in it."""


class Unverifiable(Exception):
    """The task does not store the meaning that a check needs."""


@dataclass(slots=True)
class Moment:
    """One call, as it really goes."""

    position: int
    turn: int
    call: Call
    tool: Tool | None
    before: Environment
    after: Environment
    result: Any
    refused: bool
    words: str
    """What the user has said in this exchange."""
    focus: Focus
    """What the conversation had been about when the user asked for this."""
    goal: Goal | None
    previous_goal: Call | None
    referents: dict[str, list[Any]] = field(default_factory=dict)
    """What each argument's words could mean, once a check has worked it out."""


class Replay:
    """Every moment of a task."""

    def __init__(self, task: Task, domains: Domains) -> None:
        self.task = task
        self.has_meaning = all(turn.goals is not None for turn in task.turns)
        self.start = env = Environment.start(task, domains)
        self.moments: list[Moment] = []
        self.by_id: dict[str | None, Moment] = {}
        self.words: list[str] = []
        focus, previous_goal = Focus(exchange=-1), None
        for number, turn in enumerate(task.turns):
            answers = number > 0 and task.turns[number - 1].expects == "ask"
            self.words.append(f"{self.words[-1]}\n{turn.user}" if answers else turn.user)
            focus = focus.copy()
            focus.exchange += not answers
            goals: dict[str | None, Goal] = {goal.call: goal for goal in turn.goals or ()}
            for call in (*turn.calls, turn.forbidden) if turn.forbidden else turn.calls:
                tool, goal, before = env.tools.get(call.name), goals.pop(call.id, None), env
                env, result, refused = before.after(call.name, call.arguments)
                place = len(self.moments), number, call, tool
                moment = Moment(*place, before, env, result, refused, self.words[-1], focus, goal, previous_goal)
                self.moments.append(moment)
                self.by_id.setdefault(call.id, moment)
                env = before if call is turn.forbidden else env
                if goal and tool:
                    focus, previous_goal = focus.copy(), call
                    focus.note(tool, call, goal.facts)

    def require_meaning(self) -> None:
        """Raise `Unverifiable` unless each turn stores its goals."""
        if not self.has_meaning:
            raise Unverifiable

    @cached_property
    def arguments(self) -> list[tuple[Moment, str, Any, Source]]:
        """Each argument that has a source. One that a lookup borrows from its goal comes up with the goal."""
        found = []
        for moment in self.moments:
            later = () if moment.goal else self.moments[moment.position :]
            goals = (other.call for other in later if other.goal and other.focus.exchange == moment.focus.exchange)
            borrowed = [(goal.arguments.get(n), s) for goal in goals for n, s in (goal.sources or {}).items()]
            for name, value in moment.call.arguments.items():
                source = (moment.call.sources or {}).get(name)
                if source and moment.tool and name in moment.tool.parameters and (value, source) not in borrowed:
                    found.append((moment, name, value, source))
        return found

    def kinds(self, moment: Moment, name: str) -> list[Kind]:
        """The kinds that a parameter has in its tool's requests."""
        tool = self.start.tools[moment.call.name]
        return _kinds(self.start.domains[tool.domain], tool, name)


@lru_cache(maxsize=4096)
def _kinds(domain: Domain[Any], tool: Tool, name: str) -> list[Kind]:
    requests = domain.requests[tool.name]
    declared = tool.parameters[name].kind
    return list(dict.fromkeys([*filter(None, [declared]), *(request.parameter_kinds[name] for request in requests)]))
