"""Which split a task goes to: by its place in the run, or by what test holds out from train."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from random import Random

from turnsmith.core.config import Config
from turnsmith.core.environment import Domains
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.task import Task, tool_name
from turnsmith.generators.plan import Unfit
from turnsmith.generators.sampler import Sampler

_TEN = ("test", "train", "validation", *["train"] * 7)


def split_by_place(seed: int, ordinal: int) -> str:
    """Of every ten tasks, one is for test and one for validation. The first ten begin with one of each split."""
    block, place = divmod(ordinal, len(_TEN))
    return _dealt(seed, block)[place] if block else _TEN[place]


@lru_cache(maxsize=1)
def _dealt(seed: int, block: int) -> list[str]:
    return Random(f"splits/{seed}/{block}").sample(_TEN, len(_TEN))


def split_by_shape(task: Task) -> str:
    """The split that owns a task's shape. No seed has a say, so all datasets that hold out shapes agree."""
    return _TEN[int.from_bytes(blake2b(" ".join(task.shape).encode(), digest_size=8).digest()) % len(_TEN)]


@dataclass(frozen=True)
class HoldOut:
    """What train never sees."""

    seed: int
    shapes: bool
    phrasings: bool
    domains: frozenset[str]
    tools: frozenset[str]

    @classmethod
    def of(cls, config: Config, domains: Domains) -> "HoldOut":
        """Read `hold_out`, whose names must be among the chosen domains and their tools."""
        tools = {name for domain in domains.values() for name in domain.tools}
        if unknown := set(config.hold_out) - {"shapes", "phrasings", *domains, *tools}:
            raise TurnsmithError(
                f"Cannot hold out {min(unknown)!r}. Choose from shapes, phrasings, the domains of this run "
                f"({', '.join(domains)}) and the names of their tools."
            )
        whole = frozenset(domains).intersection(config.hold_out)
        held = tools.intersection(config.hold_out).union(*(domains[name].tools for name in whole))
        if held == tools:
            raise TurnsmithError("Every tool is held out, which leaves nothing for train.")
        return cls(config.seed, "shapes" in config.hold_out, "phrasings" in config.hold_out, whole, frozenset(held))

    def sample(self, sampler: Sampler, index: int, attempt: int) -> Task:
        """A candidate with its split, which stays empty if nothing is held out."""
        task = sampler.sample(index, attempt)
        split = self._split(task, index)
        if split == "test" and self.phrasings:  # the plan decides the split, and the split the wording
            task = sampler.sample(index, attempt, for_test=True)
            if self._split(task, index) != split:
                raise Unfit
        if split != "test" and self.tools:
            task.tools = [tool for tool in task.tools if tool_name(tool) not in self.tools]
        task.split = split
        return task

    def _split(self, task: Task, index: int) -> str:
        if self.tools and self.tools.intersection(task.shape):
            return "test"
        if self.domains.intersection(task.domains):
            raise Unfit  # it only offers the domain: no test of it, and not for train either
        if self.shapes:
            return split_by_shape(task)
        if self.tools:
            return split_by_place(self.seed, index).replace("test", "train")
        return split_by_place(self.seed, index) if self.phrasings else ""
