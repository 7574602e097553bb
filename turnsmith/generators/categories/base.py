"""Base tasks, in which the assistant has all it needs, and what every category is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from turnsmith.core.config import Config
from turnsmith.core.domain import Domain
from turnsmith.core.draw import Scene
from turnsmith.core.task import Task
from turnsmith.generators.aims import Aim
from turnsmith.generators.assemble import assemble
from turnsmith.generators.routes import Routes
from turnsmith.generators.walk import Twist, Walk

FIRST_AIM_WALKS = 30


@dataclass(frozen=True)
class Stage:
    """Everything that making one task starts from."""

    id: str
    index: int
    category: str
    scene: Scene
    aim: Aim
    routes: Routes
    domains: tuple[Domain[Any], ...]
    config: Config

    def conversation(self, twists: Sequence[Twist] = ()) -> Task:
        """Walk a base plan with the twists in it, and word it."""
        # Some tools make sense in few states. Each is insisted on once, so that even a small run uses them all.
        for _ in range(FIRST_AIM_WALKS if self.aim.first and self.category == "base" else 1):
            plan = Walk.begin(self.routes, self.aim, self.scene, twists).plan()
            if any(call.name == self.aim.target for step in plan.steps for call in step.calls):
                break
        return assemble(plan, self.id, self.category)


@dataclass(frozen=True)
class Category:
    """How to make a category's tasks, and which domains can lead one."""

    make: Callable[[Stage], Task]
    leads: Callable[[Domain[Any]], bool] = lambda _: True
    needs: str = "tools and no policy"
    alone: bool = False
    """It is for customer-service domains, which take part in no other category and are paired with no helper."""

    def takes(self, domain: Domain[Any]) -> bool:
        """Whether a domain can lead a task of this category."""
        return bool(domain.tools) and self.alone == bool(domain.governed or domain.faults) and self.leads(domain)


def has_request_for(twist: Twist) -> Callable[[Domain[Any]], bool]:
    """Accepts a domain in which some request suits the twist."""
    return lambda domain: any(
        twist.suits(request) and not request.bridges for requests in domain.requests.values() for request in requests
    )


BASE = Category(Stage.conversation)
