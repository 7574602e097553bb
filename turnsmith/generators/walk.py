"""The walk over the graph that plans a conversation, one goal after another."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Protocol

from turnsmith.core.domain import Domain
from turnsmith.core.draw import Draw, Scene
from turnsmith.core.environment import Environment
from turnsmith.core.request import Request
from turnsmith.generators.aims import Aim
from turnsmith.generators.goals import plan_goal
from turnsmith.generators.plan import Link, Plan, Step, Unfit
from turnsmith.generators.routes import ANY_TOPIC, Menu, Routes
from turnsmith.generators.trail import Trail

MOST_TURNS = 7
TURN_WEIGHTS = (2, 6, 29, 34, 18, 7, 4)
GOAL_WEIGHTS = (85, 14, 1)
FALLBACK_SHARE = 0.2
EVERY_SHARE = 0.35
DRAWS = 30

Move = tuple[Link, Menu, float]


class Twist(Protocol):
    """What a category adds to a base plan, at one of its steps."""

    def suits(self, request: Request[Any]) -> bool:
        """Whether a step for this request could carry the twist."""

    def prepare(self, trail: Trail, lead: Domain[Any]) -> None:
        """Change the starting state, if the twist needs to."""

    def apply(self, trail: Trail, step: Step) -> bool:
        """Put the twist on a step that is about to be committed, or return False."""


@dataclass
class Walk:
    """One conversation in the making."""

    routes: Routes
    aim: Aim
    trail: Trail
    twists: list[Twist]
    topics: list[str]
    """The best first. One is given up if nothing in it can be asked of the starting state."""
    armed: bool = False
    """Whether the walk is far enough along to start looking for a place for its twists."""

    @classmethod
    def begin(cls, routes: Routes, aim: Aim, scene: Scene, twists: Sequence[Twist]) -> "Walk":
        """Make up the states and pick a purpose that suits the aim."""
        domains = [domain for domain in (aim.lead, aim.helper) if domain]
        trail = Trail(scene, Environment.of(domains, {domain.name: domain.recipe(scene) for domain in domains}))
        for twist in twists:
            twist.prepare(trail, aim.lead)

        def appeal(topic: str) -> tuple[float, ...]:
            menu = routes.on_topic(aim.lead, topic)
            suited = (any(map(twist.suits, menu.requests)) for twist in twists)
            return *suited, aim.target in menu.by_tool, aim.source in menu.by_tool, scene.rng.random()

        return cls(routes, aim, trail, list(twists), sorted(aim.lead.topics or [ANY_TOPIC], key=appeal, reverse=True))

    @property
    def topic(self) -> str:
        """The conversation's purpose."""
        return self.topics[0]

    def plan(self, turn_weights: Sequence[float] = TURN_WEIGHTS, goal_weights: Sequence[float] = GOAL_WEIGHTS) -> Plan:
        """Walk for some turns, and on until every twist has found its place."""
        rng, start = self.trail.scene.rng, self.trail.env
        turns = rng.choices(range(1, len(turn_weights) + 1), turn_weights)[0]
        # A long result is fetched by the first goal that can use it, so its twist is armed from the start.
        arm_at = 0 if self.trail.haystack else rng.randrange(max(1, turns - len(self.twists)))
        for exchange in range(MOST_TURNS):
            if exchange >= turns and not self.twists:
                break
            self.trail.focus.exchange, self.armed = exchange, exchange >= arm_at
            # The very shortest conversations ask for more at once, or there would be few different ones.
            goals = max(rng.choices((1, 2, 3), goal_weights)[0], 1 if self.aim.lead.governed else 4 - turns)
            for goal in range(goals):
                step = self.advance(closing=exchange == turns - 1 and goal == goals - 1 and not self.twists)
                if not step or step.ends_turn:
                    break
            if not self.trail.this_exchange() or self.trail.steps[-1].request.tool.ends:
                break
        return self.finish(start)

    def finish(self, start: Environment) -> Plan:
        """The plan as far as it has got."""
        if self.twists or not self.trail.steps:
            raise Unfit
        return Plan(self.trail.scene, start, self.aim.lead.topics.get(self.topic, ""), self.trail.steps)

    def advance(self, closing: bool) -> Step | None:
        """Add the next goal, if any request fits."""
        for request, link in self.candidates(closing):
            try:
                return self._take(request, link)
            except Unfit:
                continue
        if not self.trail.steps and len(self.topics) > 1:
            del self.topics[0]
            return self.advance(closing)
        return None

    def candidates(self, closing: bool = False) -> Iterator[tuple[Request[Any], Link]]:
        """Requests that a person might make next, each once. Whether one can be planned is not known yet."""
        trail = self.trail
        tried = {step.request for step in trail.steps}
        moments = {name: Draw.within(trail.scene, state, trail.done, {}) for name, state in trail.env.states.items()}
        for request, link in self._draws():
            if (request in tried and link != "again") or (request.last and not (closing and trail.steps)):
                continue
            if not request.when or request.when(moments[request.tool.domain]):
                yield request, link
                if link == "follow":
                    continue  # it may still be asked about something else
            tried.add(request)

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
        if request.tool.ends and trail.this_exchange():
            raise Unfit
        if request.every and trail.scene.rng.random() < EVERY_SHARE:
            with suppress(Unfit):
                trial = trail.copy()
                trial.commit(plan_goal(trial, request, link, every=True))
                while trial.steps[-1].rest:
                    trial.commit(plan_goal(trial, request, "every"))
                self.trail = trial
                return trial.steps[-1]
        step = plan_goal(trail, request, link)
        if suited := [twist for twist in self.twists if twist.suits(request)]:
            applied = [twist for twist in suited if self.armed and twist.apply(trail, step)]
            # A request is made only once, so one that could carry a twist is seldom spent without it.
            if not applied and trail.scene.rng.random() < 0.8:
                raise Unfit
            self.twists = [twist for twist in self.twists if twist not in applied]
        trail.commit(step)
        return step

    def _draws(self) -> Iterator[tuple[Request[Any], Link]]:
        """The aim first, then what suits a twist, then a weighted draw from the moves that are open."""
        rng, moves = self.trail.scene.rng, self._moves()
        wanted = self.aim.target if self.trail.steps or not self.aim.source else self.aim.source
        if wanted not in self.trail.done:
            aimed = [(request, link) for link, menu, _ in moves for request in menu.by_tool.get(wanted, ())]
            yield from rng.sample(aimed, min(len(aimed), 3))
        for twist in self.twists if self.armed else ():
            suited = [(request, link) for link, menu, _ in moves for request in menu.requests if twist.suits(request)]
            yield from rng.sample(suited, min(len(suited), 4))
        bounds = list(accumulate(weight for _, _, weight in moves))
        for _ in range(DRAWS if moves else 0):
            link, menu, _ = moves[bisect(bounds, rng.random() * bounds[-1], 0, len(moves) - 1)]
            yield menu.draw(rng), link

    def _moves(self) -> list[Move]:
        lead, helper, steps, focus = self.aim.lead, self.aim.helper, self.trail.steps, self.trail.focus
        on_topic = self.routes.on_topic(lead, self.topic)
        if not steps:
            return [("topic", on_topic, 1)] if on_topic.requests else []
        last, opens_turn = steps[-1], steps[-1].exchange < focus.exchange
        at_home = last.request.tool.domain == lead.name
        follows = self.routes.follows(last.request, frozenset(focus.last), self.topic if at_home else None)
        moves: list[Move] = [("follow", follows, 6 if at_home else 2)]
        if at_home or opens_turn:
            moves.append(("topic" if at_home else "back", on_topic, 2.5))
        alone = len(steps) == 1 or steps[-2].exchange < last.exchange
        if last.request.again and opens_turn and alone and last.happened and not last.proviso and last.link != "again":
            moves.append(("again", self.routes.again(last.request), 1))
        if helper:
            used = any(step.request.tool.domain == helper.name for step in steps)
            moves.append(("bridge", self.routes.bridges(lead, helper), 0.5 if used else 1 + 4 * focus.exchange))
        return [move for move in moves if move[1].requests]
