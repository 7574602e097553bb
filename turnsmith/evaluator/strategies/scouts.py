"""AnyTool's search: a meta agent starts category agents, which start tool agents, which fill the pool."""

from dataclasses import dataclass, field

from turnsmith.catalogs.catalog import slug
from turnsmith.evaluator.strategies.driver import Driver, calls_to, function, names_in
from turnsmith.evaluator.strategies.fitting import within
from turnsmith.evaluator.strategies.pool import Pool

META, CATEGORY, TOOL = range(3)
MOST_CHOICES, TOOLS_PER_AGENT, LONGEST_PAGE = 5, 5, 60
_ORDERS = (
    "You lead a search through a catalog of APIs. Choose the categories in which to look for what the request needs.",
    "You search one category of a catalog of APIs. Choose the tools whose APIs may help with the request.",
    "You look through the APIs of a few tools. Choose those that the request needs, directly or to look something up.",
)
_NAMES = {"type": "array", "items": {"type": "string"}, "description": "Names from the list. Empty if none fits."}
_ENOUGH = {"type": "boolean", "description": "True if these, with the APIs already found, can serve the whole request."}
CHOOSE = "choose"


@dataclass
class Scout:
    """One agent of the hierarchy. It keeps what it has not chosen, so that it can be resumed."""

    level: int
    options: dict[str, list[int]]
    """The APIs behind each category, tool or API that it may choose."""
    shown: set[str] = field(default_factory=set)


class Scouts:
    """The agents that search for one request."""

    def __init__(self, driver: Driver, pool: Pool, request: str) -> None:
        self._driver, self._pool, self._request, self._catalog = driver, pool, request, pool.library.catalog
        self._scouts = [self._scout(META, pool.visible.nonzero()[0].tolist())]

    def search(self, failure: str = "") -> bool:
        """Add to the pool, resuming the deepest agents first. Returns whether anything new was found."""
        self._failure, self._enough = failure, False
        self._found: list[int] = []
        self._scores = self._pool.scores(f"{self._request}\n{failure}")
        # Half of what is left of the budget is kept for using what is found.
        self._spare, before = self._driver.left // 2, set(self._pool.held)
        for scout in sorted(self._scouts, key=lambda scout: -scout.level):
            self._run(scout)
        self._pool.add(self._found)
        return not before.issuperset(self._found)

    def _run(self, scout: Scout) -> None:
        full = len(self._found) >= self._pool.size
        if self._enough or full or not scout.options or self._driver.left <= self._spare:
            return
        chosen = [scout.options.pop(name) for name in self._ask(scout)]
        if scout.level == TOOL:
            self._found += [at for positions in chosen for at in positions]
            return
        step = TOOLS_PER_AGENT if scout.level == CATEGORY else 1
        groups = ([at for apis in chosen[n : n + step] for at in apis] for n in range(0, len(chosen), step))
        started = [self._scout(scout.level + 1, group) for group in groups]
        self._scouts += started
        for child in started:
            self._run(child)

    def _scout(self, level: int, positions: list[int]) -> Scout:
        scout = Scout(level, {})
        for at in positions:
            api = self._catalog.apis[at]
            name = self._pool.name(at) if level == TOOL else " ".join((api.category, api.tool)[level].split())
            scout.options.setdefault(name, []).append(at)
        return scout

    def _ask(self, scout: Scout) -> list[str]:
        """One page of the options: first those that it has not seen, and of those, the ones that retrieve best."""
        order = sorted(scout.options, key=lambda name: (name in scout.shown, -self._scores[scout.options[name]].max()))
        lines = [(name, self._about(scout.level, scout.options[name])) for name in order[:LONGEST_PAGE]]
        page = within(lines, self._driver.room // 2)
        scout.shown.update(name for name, _ in page)
        found = ", ".join(map(self._pool.name, [*self._found, *self._pool.held][:16]))
        parts = [
            f"Request: {self._request}",
            f"An earlier try failed: {self._failure}" if self._failure else "",
            f"Already found: {found}" if found else "",
            "To choose from:\n" + "\n".join(f"- {name}: {about}" for name, about in page),
        ]
        most = (MOST_CHOICES, MOST_CHOICES * TOOLS_PER_AGENT, self._pool.size)[scout.level]
        takes = {"names": _NAMES | {"maxItems": most}} | ({"enough": _ENOUGH} if scout.level == TOOL else {})
        message = self._driver.ask(
            [
                {"role": "system", "content": f"{_ORDERS[scout.level]} Answer by calling {CHOOSE}."},
                {"role": "user", "content": "\n\n".join(filter(None, parts))},
            ],
            [function(CHOOSE, f"Choose up to {most}.", **takes)],
        )
        calls, loose = calls_to(CHOOSE, message), {slug(name): name for name in scout.options}
        said = (name for _, arguments in calls for name in names_in(arguments.get("names")))
        known = (name if name in scout.options else loose.get(slug(name)) for name in said)
        chosen = [name for name in dict.fromkeys(known) if name is not None]
        self._enough = bool(chosen) and scout.level == TOOL and any(given.get("enough") is True for _, given in calls)
        return chosen[:most]

    def _about(self, level: int, positions: list[int]) -> str:
        apis = [self._catalog.apis[at] for at in sorted(positions, key=lambda at: -self._scores[at])[:20]]
        if level == TOOL:
            return " ".join((apis[0].description or apis[0].name).split())[:200]
        inside = dict.fromkeys(api.tool if level == META and not api.domain else api.name for api in apis)
        about = f"{apis[0].tool_description:.120} " if level == CATEGORY else ""
        return " ".join(f"{about}has {', '.join(list(inside)[: 3 if level == META else 6]):.160}".split())
