"""The default retriever: BM25F over APIs and over whole tools, for a request and for each of its sentences."""

import math
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from Stemmer import Stemmer

from turnsmith.catalogs.catalog import Api, ApiCatalog
from turnsmith.catalogs.ranking import Scores, blended
from turnsmith.catalogs.words import STOP_WORDS, example_of, folded, parameters_of, sentences, words

K1, B = 1.2, 0.75
FIELDS: list[tuple[float, Callable[[Api], str]]] = [
    (2, lambda api: api.tool),
    (2, lambda api: api.name),
    (1, lambda api: api.category),
    (1, lambda api: api.description),
    (1, lambda api: " ".join(parameters_of(api))),
    (0.3, lambda api: " ".join(str(p.get("description", "")) for p in parameters_of(api).values())),
    (0.3, lambda api: " ".join(str(example_of(p) or "")[:100] for p in parameters_of(api).values())),
    (0.3, lambda api: api.tool_description),
]
_STOP = -1
Ints = NDArray[np.int64]


class _Terms(dict[str, int]):
    """The number of each word's stem. A word is stemmed once, however often it appears."""

    def __init__(self) -> None:
        self.stems: dict[str, int] = {}
        self._stemmer, self._lock = Stemmer("english", 0), threading.Lock()

    def __missing__(self, word: str) -> int:
        stem = self._stem(word)
        self[word] = self.stems.setdefault(stem, len(self.stems)) if stem else _STOP
        return self[word]

    def known(self, text: str) -> Counter[int]:
        """The terms of a query that some API has."""
        found = (self[word] if word in self else self.stems.get(self._stem(word), _STOP) for word in words(text))
        return Counter(term for term in found if term != _STOP)

    def _stem(self, word: str) -> str:
        with self._lock:  # a stemmer has state
            return "" if (plain := folded(word)) in STOP_WORDS else str(self._stemmer.stemWord(plain))


@dataclass(frozen=True)
class _Postings:
    """For each term, the documents that have it and what it adds to their scores."""

    starts: Ints
    documents: Ints
    weights: Scores
    size: int

    @classmethod
    def of(cls, terms: Ints, documents: Ints, counts: NDArray[np.float64], size: int, vocabulary: int) -> "_Postings":
        pairs, which = np.unique(terms * size + documents, return_inverse=True)
        counts, (terms, documents) = np.bincount(which, counts, len(pairs)), np.divmod(pairs, size)  # type: ignore[assignment]
        spread = np.bincount(terms, minlength=vocabulary)
        rarity = np.log(1 + (size - spread + 0.5) / (spread + 0.5))
        weights = rarity[terms] * counts * (K1 + 1) / (counts + K1)
        return cls(np.concatenate([[0], np.cumsum(spread)]), documents, weights.astype(np.float32), size)

    def scores(self, query: Counter[int]) -> Scores:
        scores = np.zeros(self.size, np.float32)
        for term, count in query.items():
            span = slice(self.starts[term], self.starts[term + 1])
            scores[self.documents[span]] += self.weights[span] * math.sqrt(count)
        return scores


class Lexical:
    """Needs no model. An API scores for its own words and for its tool's, since what a request needs clusters."""

    def __init__(self, catalog: ApiCatalog) -> None:
        self._terms, numbers = _Terms(), dict[tuple[str, str], int]()
        self._tool_of = np.array([numbers.setdefault((a.category, a.tool), len(numbers)) for a in catalog.apis])
        fields = [self._field(weight, list(map(text, catalog.apis))) for weight, text in FIELDS]
        terms, apis, counts = map(np.concatenate, zip(*fields, strict=True))
        tools, vocabulary = self._tool_of[apis], len(self._terms.stems)
        self._apis = _Postings.of(terms, apis, counts, len(catalog.apis), vocabulary)
        damped = counts / np.sqrt(np.bincount(self._tool_of))[tools]
        self._tools = _Postings.of(terms, tools, damped, len(numbers), vocabulary)

    def scores(self, query: str) -> Scores:
        """How well each API fits."""
        return blended(self._scores(query), map(self._scores, sentences(query)))

    def _scores(self, text: str) -> Scores:
        terms = self._terms.known(text)
        scores: Scores = self._apis.scores(terms) + self._tools.scores(terms)[self._tool_of]
        return scores

    def _field(self, weight: float, texts: list[str]) -> tuple[Ints, Ints, NDArray[np.float64]]:
        """Each word of one field: its term, its API, and how much it counts in a field of that length."""
        read = {text: list(map(self._terms.__getitem__, words(text))) for text in dict.fromkeys(texts)}
        rows = [read[text] for text in texts]
        terms = np.fromiter(chain.from_iterable(rows), np.int64)
        apis = np.repeat(np.arange(len(rows)), list(map(len, rows)))[terms != _STOP]
        lengths = np.bincount(apis)
        usual = len(apis) / max(int(np.count_nonzero(lengths)), 1)
        return terms[terms != _STOP], apis, weight / (1 - B + B * lengths[apis] / usual)
