"""The default retriever: BM25F over APIs and over whole tools, for a request and for each of its sentences."""

import math
import threading
from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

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
_BITS, _UNIT = 20, 2**16  # no word counts as much as 16
Ints = NDArray[np.int64]


class _Terms(dict[str, bytes]):
    """The numbers of the stems in a run of text with no spaces. Each run is read once, however often it appears."""

    def __init__(self) -> None:
        self.stems: dict[str, int] = {}
        self._stemmer, self._lock = Stemmer("english", 0), threading.Lock()

    def __missing__(self, run: str) -> bytes:
        stems = filter(None, map(self._stem, words(run)))
        self[run] = array("i", (self.stems.setdefault(stem, len(self.stems)) for stem in stems)).tobytes()
        return self[run]

    def known(self, text: str) -> Counter[int]:
        """The terms of a query that some API has."""
        return Counter(self.stems[stem] for stem in map(self._stem, words(text)) if stem in self.stems)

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
    def of(cls, entries: Ints, size: int, vocabulary: int) -> "_Postings":
        """From what `_entries` gives, in any order."""
        entries.sort()
        terms, documents, counts = _summed(entries, size)
        spread = np.bincount(terms, minlength=vocabulary)
        rarity = np.log(1 + (size - spread + 0.5) / (spread + 0.5))
        weights = rarity.astype(np.float32)[terms] * counts * (K1 + 1) / (counts + K1)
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
        damping, of_apis, of_tools = np.bincount(self._tool_of)[self._tool_of] ** -0.5, [], []
        for weight, text in FIELDS:
            terms, apis, counts = self._field(weight, map(text, catalog.apis))
            of_apis.append(_entries(terms, apis, len(catalog.apis), counts))
            of_tools.append(_entries(terms, self._tool_of[apis], len(numbers), counts * damping[apis]))
        self._apis = _Postings.of(np.concatenate(of_apis), len(catalog.apis), len(self._terms.stems))
        self._tools = _Postings.of(np.concatenate(of_tools), len(numbers), len(self._terms.stems))

    def scores(self, query: str) -> Scores:
        """How well each API fits."""
        return blended(self._scores(query), map(self._scores, sentences(query)))

    def _scores(self, text: str) -> Scores:
        terms = self._terms.known(text)
        scores: Scores = self._apis.scores(terms) + self._tools.scores(terms)[self._tool_of]
        return scores

    def _field(self, weight: float, texts: Iterable[str]) -> tuple[Ints, Ints, NDArray[np.float64]]:
        """Each word of one field: its term, its API, and how much it counts in a field of that length."""
        rows = [b"".join(map(self._terms.__getitem__, text.split())) for text in texts]
        terms, lengths = np.frombuffer(b"".join(rows), np.int32), np.fromiter(map(len, rows), np.int64) // 4
        usual = max(len(terms), 1) / max(int(np.count_nonzero(lengths)), 1)
        counts = weight / (1 - B + B * lengths / usual)
        return terms.astype(np.int64), np.repeat(np.arange(len(rows)), lengths), np.repeat(counts, lengths)


def _entries(terms: Ints, documents: Ints, size: int, counts: NDArray[np.float64]) -> Ints:
    """Each count rides in the low bits of its key, since sorting values is far quicker than sorting positions."""
    entries: Ints = (terms * size + documents) << _BITS | np.ceil(counts * _UNIT).astype(np.int64)
    return entries


def _summed(entries: Ints, size: int) -> tuple[Ints, Ints, Scores]:
    """Each term and document of some sorted entries, once, with its total count."""
    pairs = entries >> _BITS
    firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
    terms, documents = np.divmod(pairs[firsts], size)
    return terms, documents, np.add.reduceat(entries & (2**_BITS - 1), firsts).astype(np.float32) / np.float32(_UNIT)
