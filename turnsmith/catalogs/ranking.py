"""From scores to rankings, and how good a ranking is."""

from collections.abc import Collection, Iterable, Sequence
from math import log2
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from turnsmith.catalogs.catalog import ApiCatalog, Key

Scores = NDArray[np.float32]
SENTENCE_WEIGHT = 0.5


class Retriever(Protocol):
    """Anything that scores every API of a catalog, in the catalog's order."""

    def scores(self, query: str) -> Scores: ...


def blended(whole: Scores, parts: Iterable[Scores]) -> Scores:
    """The fit to a whole request, plus the best fit to one of its sentences, so that no wish drowns out another."""
    best = np.zeros_like(whole)
    for part in parts:
        np.maximum(best, _scaled(part), out=best)
    return _scaled(whole) + np.float32(SENTENCE_WEIGHT) * best


def best(scores: Scores, count: int) -> list[int]:
    """The positions of the highest scores. Of equals, the earlier comes first."""
    count = min(count, len(scores))
    least = np.sort(scores)[-count]  # partitioning is slower where most scores are equal
    above = np.flatnonzero(scores > least)
    ordered = above[np.argsort(-scores[above], kind="stable")]
    return [*ordered.tolist(), *np.flatnonzero(scores == least)[: count - len(above)].tolist()]


def ranked(catalog: ApiCatalog, retriever: Retriever, query: str, top: int) -> list[Key]:
    """The names of the best APIs for a query, each once."""
    scores, count = retriever.scores(query), top
    while len(keys := list(dict.fromkeys(catalog.apis[at].key for at in best(scores, count)))) < top:
        if count >= len(scores):
            break
        count *= 2
    return keys[:top]


def ndcg(ranking: Sequence[Key], relevant: Collection[Key], k: int) -> float:
    """Normalized discounted cumulative gain, with every relevant API worth the same."""
    gain = sum(1 / log2(place + 2) for place, key in enumerate(ranking[:k]) if key in relevant)
    return gain / sum(1 / log2(place + 2) for place in range(min(k, len(relevant))))


def recall(ranking: Sequence[Key], relevant: Collection[Key], k: int) -> float:
    """The share of the relevant APIs that are among the first `k`."""
    return sum(key in relevant for key in ranking[:k]) / len(relevant)


def _scaled(scores: Scores) -> Scores:
    return scores / np.float32(max(float(scores.max()), 1e-9))
