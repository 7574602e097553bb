"""The walk over the graph that plans a conversation, one goal after another."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from turnsmith.core.domain import Domain
from turnsmith.core.draw import Scene
from turnsmith.core.environment import Environment
from turnsmith.core.request import Request
from turnsmith.generators.aims import Aim
from turnsmith.generators.goals import plan_goal
from turnsmith.generators.graph import Graph
from turnsmith.generators.plan import Link, Plan, Step, Unfit
from turnsmith.generators.trail import Trail

MOST_TURNS = 7
TURN_WEIGHTS = (2, 5, 18, 28, 24, 14, 9)
GOAL_WEIGHTS = (70, 26, 4)
FALLBACK_SHARE = 0.2
TRIES = 14
OFF_TOPIC = 0.25
"""How much less likely a follow-up is when it strays from the conversation's purpose."""

Requests = list[Request[Any]]


class Twist(Protocol):
    """What a category adds to a base plan, at one of its steps."""

    def suits(self, request: Request[Any]) -> bool:
        """Whether a step for this request could carry the twist."""

    def prepare(self, trail: Trail, lead: Domain[Any]) -> None:
        """Change the starting state, if the twist needs to."""

    def apply(self, trail: Trail, step: Step) -> bool:
        """Put the twist on a step that is about to be committed, or return False."""


class Routes:
    """The graph's edges as requests that can come next, worked out once for each tool."""

    def __init__(self, graph: Graph, domains: Sequence[Domain[Any]]) -> None:
        self.requests: dict[str, Requests] = {n: rs for domain in domains for n, rs in domain.requests.items()}
        self.follows: dict[str, Requests] = {}
        self.bridges: dict[tuple[str, str], Requests] = {}
        self.on_topic: dict[tuple[str, str], Requests] = {}
        for domain in domains:
            for tool in domain.tools:
                reached = [request for name in graph.successors(tool) for request in self.requests[name]]
                own = [request for request in (*reached, *self.requests[tool]) if request.tool.domain == domain.name]
                self.follows[tool] = [request for request in own if not request.bridges]
                for request in reached:
                    crossing = self.bridges.setdefault((domain.name, request.tool.domain), [])
                    if request.bridges and request not in crossing:
                        crossing.append(request)
            for topic in domain.topics or ("*",):
                self.on_topic[domain.name, topic] = [
                    request
                    for requests in domain.requests.values()
                    for request in requests
                    if not request.bridges and (not domain.topics or {topic, "*"} & set(request.topics))
                ]


@dataclass
class Walk:
    """One conversation in the making."""

    routes: Routes
    aim: Aim
    trail: Trail
    twists: list[Twist]
    topic: str = field(init=False)
    armed: bool = False
    """Whether the walk is far enough along to start looking for a place for its twists."""

    @classmethod
    def begin(cls, routes: Routes, aim: Aim, scene: Scene, twists: Sequence[Twist]) -> "Walk":
        """Make up the states and pick a purpose that suits the aim."""
        domains = [domain for domain in (aim.lead, aim.helper) if domain]
        trail = Trail(scene, Environment.of(domains, {domain.name: domain.recipe(scene) for domain in domains}))
        for twist in twists:
            twist.prepare(trail, aim.lead)
        walk = cls(routes, aim, trail, list(twists))
        topics = list(aim.lead.topics) or ["*"]
        wishes = [twist.suits for twist in twists]
        wishes += [lambda request, name=name: request.tool.name == name for name in (aim.target, aim.source)]
        for wish in wishes:
            topics = [t for t in topics if any(map(wish, routes.on_topic[aim.lead.name, t]))] or topics
        walk.topic = scene.rng.choice(topics)
        return walk

    def plan(self) -> Plan:
        """Walk for some turns, and on until every twist has found its place."""
        rng, start = self.trail.scene.rng, self.trail.env
        turns = rng.choices(range(1, MOST_TURNS + 1), TURN_WEIGHTS)[0]
        # A long result is fetched by the first goal that can use it, so its twist is armed from the start.
        arm_at = 0 if self.trail.haystack else rng.randrange(max(1, turns - len(self.twists)))
        for exchange in range(MOST_TURNS):
            if exchange >= turns and not self.twists:
                break
            self.trail.focus.exchange, self.armed = exchange, exchange >= arm_at
            goals = max(rng.choices((1, 2, 3), GOAL_WEIGHTS)[0], 4 - turns if turns < 3 else 1)
            for goal in range(goals):
                step = self.advance(closing=exchange == turns - 1 and goal == goals - 1 and not self.twists)
                if not step or step.gap or step.proviso or step.slip or step.link in ("again", "fallback"):
                    break
            if not self.trail.this_exchange():
                break
        return self.finish(start)

    def finish(self, start: Environment) -> Plan:
        """The plan as far as it has got."""
        if self.twists or not self.trail.steps:
            raise Unfit
        return Plan(self.trail.scene, start, self.aim.lead.topics.get(self.topic, ""), self.trail.steps)

    def advance(self, closing: bool) -> Step | None:
        """Add the next goal, if any request fits."""
        for request, link in self._candidates():
            if request.last and not (closing and self.trail.steps):
                continue
            if link != "again" and any(step.request is request for step in self.trail.steps):
                continue
            with suppress(Unfit):
                return self._take(request, link)
        return None

    def openers(self) -> Iterator[Request[Any]]:
        """Requests with which the conversation might begin."""
        return (request for request, _ in self._candidates() if not request.last)

    def _take(self, request: Request[Any], link: Link) -> Step:
        trail = self.trail
        if request.fallback and link != "again" and not self.twists and trail.scene.rng.random() < FALLBACK_SHARE:
            with suppress(Unfit):
                # Both choices are planned on a copy, since the first is pointless without the second.
                trial = trail.copy()
                trial.commit(plan_goal(trial, request, link, refused=True))
                trial.commit(plan_goal(trial, request, "fallback"))
                self.trail = trial
                return trial.steps[-1]
        step = plan_goal(trail, request, link)
        if self.armed:
            self.twists = [t for t in self.twists if not (t.suits(request) and t.apply(trail, step))]
        trail.commit(step)
        return step

    def _candidates(self) -> Iterator[tuple[Request[Any], Link]]:
        """Requests to try, the aim first and then a weighted draw from the moves that are open."""
        rng, moves = self.trail.scene.rng, self._moves()
        wanted = self.aim.target if self.trail.steps or not self.aim.source else self.aim.source
        if wanted not in self.trail.done:
            aimed = [(r, link) for link, requests, _ in moves for r in requests if r.tool.name == wanted]
            yield from rng.sample(aimed, min(len(aimed), 2))
        if self.armed and self.twists:
            suited = [(r, link) for link, requests, _ in moves for r in requests if self.twists[0].suits(r)]
            yield from rng.sample(suited, min(len(suited), 3))
        weights = [weight for _, _, weight in moves]
        for _ in range(TRIES if moves else 0):
            link, requests, _ = rng.choices(moves, weights)[0]
            strays = link == "follow" and requests[0].tool.domain == self.aim.lead.name
            odds = [
                r.weight * (OFF_TOPIC if strays and r.topics and self.topic not in r.topics else 1) for r in requests
            ]
            yield rng.choices(requests, odds)[0], link

    def _moves(self) -> list[tuple[Link, Requests, float]]:
        lead, helper, steps = self.aim.lead, self.aim.helper, self.trail.steps
        on_topic = self.routes.on_topic[lead.name, self.topic]
        if not steps:
            return [("topic", on_topic, 1)] if on_topic else []
        last, opens_turn = steps[-1], steps[-1].exchange < self.trail.focus.exchange
        at_home = last.request.tool.domain == lead.name
        moves: list[tuple[Link, Requests, float]] = [
            ("follow", self.routes.follows[last.call.name], 6 if at_home else 3)
        ]
        if at_home or opens_turn:
            moves.append(("topic" if at_home else "back", on_topic, 2.5))
        alone = len(steps) == 1 or steps[-2].exchange < last.exchange
        if last.request.again and opens_turn and alone and last.happened and not last.proviso:
            moves.append(("again", [last.request], 0.3 if last.link == "again" else 1.2))
        if helper:
            used = any(step.request.tool.domain == helper.name for step in steps)
            urge = 0.7 if used else 1 + 4 * self.trail.focus.exchange
            moves.append(("bridge", self.routes.bridges.get((lead.name, helper.name), []), urge))
        return [move for move in moves if move[1]]
