"""Candidate number i of a run, which depends on nothing but the seed, i and the configuration."""

from collections.abc import Sequence
from datetime import date, timedelta
from random import Random

from faker import Factory

from turnsmith.core.config import Config
from turnsmith.core.draw import Scene
from turnsmith.core.environment import Domains, tools_of
from turnsmith.core.errors import ToolCrash, TurnsmithError, located
from turnsmith.core.task import Task
from turnsmith.generators.aims import Aims
from turnsmith.generators.categories import CATEGORIES, DEFAULT_MIX, Stage
from turnsmith.generators.dice import Dice
from turnsmith.generators.graph import build_graph
from turnsmith.generators.personas import Sketch, make_persona
from turnsmith.generators.plan import Unfit
from turnsmith.generators.reserve import SplitScene
from turnsmith.generators.routes import Routes

FIRST_MONDAY = date(2026, 1, 5)
WEEKS = 3 * 52
AIMED_ATTEMPTS = 3


class Sampler:
    """Makes candidates. They are not checked yet."""

    def __init__(self, config: Config, domains: Domains, sketches: Sequence[Sketch] = ()) -> None:
        chosen = tuple(domains.values())
        tools_of(chosen)  # refuses clashing tool names
        graph = build_graph(chosen)
        self._config, self._sketches, self._domains = config, sketches, chosen
        self._routes = Routes(graph, chosen)
        self._fake = Factory.create("en_US", use_weighting=False)
        helpers = [domain for domain in chosen if not domain.primary]
        self._aims: dict[str, Aims] = {}
        for name in config.categories or DEFAULT_MIX:
            if name not in CATEGORIES:
                raise TurnsmithError(f"Unknown category {name!r}. Choose from {', '.join(CATEGORIES)}.")
            category = CATEGORIES[name]
            if leads := [domain for domain in chosen if category.takes(domain)]:
                self._aims[name] = Aims(graph, leads, [] if category.alone else helpers, config.seed)
            elif config.categories:
                raise TurnsmithError(f"Category {name!r} needs a domain with {category.needs}; none chosen has any.")
        if not self._aims:
            raise TurnsmithError("The chosen domains have no tools.")

    def category(self, index: int) -> str:
        """Each run of as many indexes as there are categories holds one of each, in an order of its own."""
        names = list(self._aims)
        block, place = divmod(index, len(names))
        if len(names) > 1:
            Random(f"categories/{self._config.seed}/{block}").shuffle(names)
        return names[place]

    def lead(self, index: int) -> str:
        """The domain that leads the first attempts at an index."""
        return self._aims[self.category(index)].turn(index)[0].name

    def sample(self, index: int, attempt: int = 0, for_test: bool = False) -> Task:
        """One candidate, or `Unfit` if the walk found no conversation. Later attempts at an index differ."""
        # Random hashes a string seed with SHA-512, so neighbouring seeds and indexes have nothing in common.
        rng = self._fake.random = Dice(f"task/{self._config.seed}/{index}/{attempt}")
        # A weekday, so that markets and offices are open.
        today = FIRST_MONDAY + timedelta(weeks=rng.randrange(WEEKS), days=rng.randrange(5))
        scene = Scene(rng, self._fake, today, make_persona(rng, self._fake, self._sketches))
        if "phrasings" in self._config.hold_out:
            scene = SplitScene(rng, self._fake, today, scene.user, for_test)
        name = self.category(index)
        aim = self._aims[name].at(index if attempt < AIMED_ATTEMPTS else rng.randrange(10**9), rng)
        stage = Stage(
            f"{name}-{self._config.seed}-{index}", index, name, scene, aim, self._routes, self._domains, self._config
        )
        try:
            return CATEGORIES[name].make(stage)
        except (Unfit, ToolCrash):
            raise
        except Exception as error:
            if cause := located(error, {file for domain in self._domains for file in domain.files}):
                raise TurnsmithError(cause) from error
            raise
