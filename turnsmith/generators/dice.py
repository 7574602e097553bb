"""The source of chance for one task."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


class Dice(Random):
    """A `Random` whose commonest draws are made from one float each.

    That is three times as quick, and `random()` is the one method that Python promises to keep the same.
    """

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[int(self.random() * len(seq))]

    def randint(self, a: int, b: int) -> int:
        if b < a:
            raise ValueError(f"empty range for randint({a}, {b})")
        return a + int(self.random() * (b - a + 1))

    def sample(self, population: Sequence[T], k: int, *, counts: Any = None) -> list[T]:
        if counts is not None or len(population) > 64 or not 0 <= k <= len(population):
            return super().sample(population, k, counts=counts)
        pool, random = list(population), self.random
        return [pool.pop(int(random() * len(pool))) for _ in range(k)]
