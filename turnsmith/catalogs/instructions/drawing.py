"""Which APIs an instruction is about, and which split it belongs to."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from turnsmith.catalogs.catalog import Api, ApiCatalog, slug
from turnsmith.catalogs.lexical import Lexical
from turnsmith.catalogs.ranking import best

GROUPS = ("G1", "G2", "G3")
SPLITS = ("train", "test_instruction", "test_tool", "test_category")
NEIGHBOURS = 8
_TEN = (*SPLITS, *["train"] * 6)


@dataclass(frozen=True)
class Drawn:
    """The APIs for one instruction."""

    split: str
    group: str
    apis: list[Api]


class Drawer:
    """Holds out a tenth of the categories, and a tenth of the other tools. No instruction mixes the three parts."""

    def __init__(self, catalog: ApiCatalog, seed: int, groups: tuple[str, ...], usable: Callable[[Api], bool]) -> None:
        self.catalog = catalog = ApiCatalog([api for api in catalog.apis if usable(api)])
        self._seed, self._groups, rng = seed, groups, Random(f"held out/{seed}")
        # By name, since one tool may be listed twice, or under two categories.
        categories = sorted({slug(name) for name in catalog.tree})
        self.held_categories = set(rng.sample(categories, max(len(categories) // 10, 2) * (len(categories) > 5)))
        gone = {slug(api.tool) for api in catalog.apis if slug(api.category) in self.held_categories}
        tools = sorted({slug(api.tool) for api in catalog.apis} - gone)
        self.held_tools = set(rng.sample(tools, len(tools) // 10))
        self._tools: dict[str, list[list[int]]] = {split: [] for split in SPLITS}
        for category, listed in catalog.tree.items():
            for tool, positions in listed.items():
                if slug(category) in self.held_categories:
                    self._tools["test_category"].append(positions)
                elif slug(tool) not in gone:
                    self._tools["test_tool" if slug(tool) in self.held_tools else "train"].append(positions)
        self._tools["test_instruction"] = self._tools["train"]
        self._part = {split: np.zeros(len(catalog.apis), bool) for split in SPLITS}
        for split, part in self._part.items():
            part[[at for positions in self._tools[split] for at in positions]] = True
        self._category = np.unique([api.category for api in catalog.apis], return_inverse=True)[1]
        self._tool = np.unique([slug(api.tool) for api in catalog.apis], return_inverse=True)[1]
        self._index = Lexical(catalog) if catalog.apis else None

    def draw(self, number: int, rng: Random) -> Drawn:
        """The APIs for instruction `number`. There are none if its part of the catalog cannot make its group."""
        split, group = _TEN[number % len(_TEN)], self._groups[number // len(_TEN) % len(self._groups)]
        positions: list[int] = []
        if self._tools[split]:
            tool = rng.choice(self._tools[split])
            positions = rng.sample(tool, min(len(tool), rng.choice((1, 2, 2, 3) if group == "G1" else (1, 1, 2))))
            if group != "G1":
                positions = self._with_neighbour(positions, split, group, rng)
        return Drawn(split, group, [self.catalog.apis[at] for at in positions])

    def _with_neighbour(self, positions: list[int], split: str, group: str, rng: Random) -> list[int]:
        """Adds an API of another tool that speaks of the same things: in G2 from this category, in G3 from another."""
        assert self._index
        first, api = positions[0], self.catalog.apis[positions[0]]
        allowed = self._part[split] & (self._tool != self._tool[first])
        allowed &= (self._category == self._category[first]) == (group == "G2")
        scores = self._index.scores(f"{api.tool} {api.description[:200]}") * allowed
        near = [at for at in best(scores, NEIGHBOURS) if scores[at] > 0]
        return [*positions, rng.choice(near)] if near else []
