"""Retrieval's quality on labelled queries, and its speed on a padded catalog.

python benchmarks/retrieval.py APIS.jsonl QUERIES.jsonl [--encoder NAME ...] [--sizes 16464 164640]
"""

import argparse
import math
import time
import zlib
from collections import Counter
from dataclasses import replace
from statistics import fmean, quantiles

import numpy as np
from Stemmer import Stemmer

from turnsmith.catalogs.catalog import ApiCatalog
from turnsmith.catalogs.queries import read_queries
from turnsmith.catalogs.ranking import ndcg, ranked, recall
from turnsmith.catalogs.words import STOP_WORDS, parameters_of, words
from turnsmith.pipeline.retrieval import build_retriever, load_catalog


class PlainBM25:
    """The baseline: one bag of words for each API, cut and stemmed as the default retriever does."""

    def __init__(self, catalog):
        self.stemmer, self.size, self.postings = Stemmer("english"), len(catalog.apis), {}
        bags = []
        for api in catalog.apis:
            takes = (f"{name} {schema.get('description', '')}" for name, schema in parameters_of(api).items())
            bags.append(Counter(self.terms(" ".join([api.category, api.tool, api.name, api.description, *takes]))))
        usual = fmean(bag.total() for bag in bags)
        for at, bag in enumerate(bags):
            for term, n in bag.items():
                self.postings.setdefault(term, {})[at] = n * 2.5 / (n + 1.5 * (0.25 + 0.75 * bag.total() / usual))

    def terms(self, text):
        return self.stemmer.stemWords([word for word in map(str.lower, words(text)) if word not in STOP_WORDS])

    def scores(self, query):
        scores = np.zeros(self.size, np.float32)
        for found in filter(None, map(self.postings.get, self.terms(query))):
            rarity = math.log(1 + (self.size - len(found) + 0.5) / (len(found) + 0.5))
            scores[list(found)] += rarity * np.array(list(found.values()))
        return scores


def quality(name, catalog, retriever, queries):
    """Settings were chosen on the queries whose id has an even CRC-32."""
    rows = [(q, ranked(catalog, retriever, q.query, 20)) for q in queries]
    halves = [[row for row in rows if zlib.crc32(str(row[0].query_id).encode()) % 2 == odd] for odd in (0, 1)]
    for label, part in zip(("tuning", "held out", "all"), [*halves, rows], strict=True):
        gain, found = (fmean(f(r, set(q.relevant), k) for q, r in part) for f, k in ((ndcg, 5), (recall, 20)))
        print(f"{name:28} {label:9} {len(part):4} queries  NDCG@5 {100 * gain:.1f}  recall@20 {100 * found:.1f}")


def padded(catalog, size):
    """Copies of the real APIs under new tool names. Their texts differ too, so that none is read only once."""
    apis = []
    for n in range(size):
        copy, api = n // len(catalog.apis), catalog.apis[n % len(catalog.apis)]
        mark = f" {n}"
        takes = {
            name + mark: s | {"description": f"{s.get('description', '')}{mark}"}
            for name, s in parameters_of(api).items()
        }
        changed = {"name": api.name + mark, "description": api.description + mark, "parameters": {"properties": takes}}
        apis.append(replace(api, tool=f"{api.tool} {copy}", **changed))
    return ApiCatalog(apis)


def speed(catalog, queries):
    began = time.process_time()
    retriever = build_retriever(catalog)
    built, times = time.process_time() - began, []
    for query in queries:
        began = time.process_time()
        ranked(catalog, retriever, query.query, 20)
        times.append(1000 * (time.process_time() - began))
    slowest = quantiles(times, n=100)[-1]
    print(f"{len(catalog.apis):,} APIs: build {built:.2f} s; query {fmean(times):.2f} ms, p99 {slowest:.2f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apis")
    parser.add_argument("queries")
    parser.add_argument("--encoder", nargs="*", default=[])
    parser.add_argument("--sizes", nargs="*", type=int, default=[16_464, 164_640])
    given = parser.parse_args()
    real, asked = load_catalog(given.apis), read_queries(given.queries)
    quality("stemmed BM25", real, PlainBM25(real), asked)
    quality("lexical", real, build_retriever(real), asked)
    for encoder in given.encoder:
        for method in ("dense", "hybrid"):
            quality(f"{method} {encoder[-20:]}", real, build_retriever(real, method, encoder), asked)
    for size in given.sizes:
        speed(padded(real, size), asked)
