"""Intervals, pass^k and the paired test."""

from collections import Counter
from collections.abc import Iterable
from math import comb, fsum, sqrt

from pydantic import BaseModel

Z = 1.959964


class Rate(BaseModel):
    """A pass rate with its 95% interval."""

    rate: float
    low: float
    high: float
    passed: int
    total: int


def rate(tasks: Iterable[tuple[int, int]]) -> Rate:
    """Wilson's interval, from each task's passes and tries.

    Turns and trials of one task are not independent, so the sample size is the effective one: between the number
    of tasks and the number of tries, according to how much tasks differ.
    """
    counts = Counter(tasks)
    passed = sum(hits * alike for (hits, _), alike in counts.items())
    total = sum(tries * alike for (_, tries), alike in counts.items())
    if not total:
        return Rate(rate=0, low=0, high=1, passed=0, total=0)
    p = passed / total
    variance = fsum((hits - p * tries) ** 2 * alike for (hits, tries), alike in counts.items()) / total**2
    n = min(max(p * (1 - p) / variance, counts.total()), total) if variance else counts.total()
    centre, spread = p + Z**2 / (2 * n), Z * sqrt(p * (1 - p) / n + Z**2 / (4 * n**2))
    low, high = ((centre + sign * spread) / (1 + Z**2 / n) for sign in (-1, 1))
    return Rate(rate=p, low=round(max(low, 0), 6), high=round(min(high, 1), 6), passed=passed, total=total)


def pass_hat_k(tasks: Iterable[tuple[int, int]]) -> dict[int, float]:
    """For each k, the chance that k trials of a task all pass: the mean of C(passes, k) / C(trials, k)."""
    counts = Counter(tasks)
    return {
        k: fsum(comb(hits, k) / comb(tries, k) * alike for (hits, tries), alike in counts.items()) / counts.total()
        for k in range(1, min((tries for _, tries in counts), default=0) + 1)
    }


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided p-value that either of two runs is as likely to win a task: McNemar's, with one trial."""
    n, term, tail = wins + losses, 1, 0
    for k in range(min(wins, losses) + 1):
        tail, term = tail + term, term * (n - k) // (k + 1)
    return min(1.0, 2 * tail / (1 << n))
