"""Loading a catalog, ranking its APIs for queries, and training an encoder to do so."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Literal, get_args

from pydantic_core import to_json

from turnsmith.api_codebase import is_domain_file
from turnsmith.catalogs.catalog import Api, ApiCatalog, Key
from turnsmith.catalogs.dense import ENCODER, Dense, Hybrid, load_encoder
from turnsmith.catalogs.lexical import Lexical
from turnsmith.catalogs.queries import Instruction, read_queries
from turnsmith.catalogs.ranking import Retriever, ndcg, ranked, recall
from turnsmith.catalogs.sources import from_domain, from_path
from turnsmith.catalogs.training import fine_tune
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import refuse_to_overwrite, replacing

Sources = str | Path | Iterable[str | Path] | ApiCatalog
"""Files, folders and domains. Text may name several, separated by commas."""
Method = Literal["lexical", "dense", "hybrid"]


def load_catalog(sources: Sources) -> ApiCatalog:
    """One catalog from JSONL files of APIs, ToolBench's folders and query files, MCP lists, OpenAPI specs and domains.

    >>> load_catalog("apis.jsonl,servers/,trading").skipped  # doctest: +SKIP
    """
    if isinstance(sources, ApiCatalog):
        return sources
    skipped: Counter[str] = Counter()
    listed = _listed(sources)
    catalog = ApiCatalog.of((api for source in listed for api in _read(source, skipped)), skipped)
    if not catalog.apis:
        reasons = "".join(f" Skipped, {reason}: {count:,}." for reason, count in skipped.items())
        raise TurnsmithError(f"There are no APIs in {', '.join(listed) or 'the catalog'}.{reasons}")
    return catalog


def _listed(sources: Sources) -> list[str]:
    if isinstance(sources, ApiCatalog):
        return []
    if isinstance(sources, str) and not (sources and Path(sources).exists()):
        return [part.strip() for part in sources.split(",") if part.strip()]
    return [str(sources)] if isinstance(sources, str | Path) else list(map(str, sources))


def _read(source: str, skipped: Counter[str]) -> Iterator[Api]:
    if Path(source).exists() and not is_domain_file(source):
        return from_path(Path(source), skipped)
    from turnsmith.api_codebase import Catalog

    if not is_domain_file(source) and source.lower() not in Catalog():
        raise TurnsmithError(f"There is no file, folder or domain named {source}.")
    domains = Catalog([source])
    return (api for name in domains.chosen for api in from_domain(domains[name]))


def build_retriever(catalog: ApiCatalog, method: Method = "lexical", encoder: str | None = None) -> Retriever:
    """An index of a catalog."""
    if method not in get_args(Method):
        raise TurnsmithError(f"--retriever must be one of {', '.join(get_args(Method))}.")
    if method == "lexical":
        if encoder:
            raise TurnsmithError("--encoder needs --retriever dense or hybrid.")
        return Lexical(catalog)
    dense = Dense(catalog, encoder or ENCODER)
    return dense if method == "dense" else Hybrid(Lexical(catalog), dense)


@dataclass(frozen=True)
class Retrieved:
    """A ranking for each query and, over the queries that have labels, how good they are."""

    catalog: ApiCatalog
    rankings: list[list[Key]]
    labelled: int
    unknown_labels: int
    """Relevant APIs that the catalog lacks. They count as missed."""
    metrics: dict[str, float]


def retrieve(
    catalog: Sources,
    queries: str | Path | Iterable[str | Instruction],
    *,
    top: int = 20,
    out: str | Path | None = None,
    retriever: Method = "lexical",
    encoder: str | None = None,
) -> Retrieved:
    """Rank a catalog's APIs for a file of queries, or for a list of them.

    >>> retrieve("trading", ["What is Halvex trading at?"], top=3).rankings  # doctest: +SKIP
    """
    if top < 1:
        raise TurnsmithError("--top must be at least 1.")
    sources = catalog if isinstance(catalog, ApiCatalog) else _listed(catalog)
    if out:
        inputs = [*_listed(sources), *([queries] if isinstance(queries, str | Path) else [])]
        refuse_to_overwrite(Path(out), *map(Path, inputs))
    asked = _queries(queries)
    catalog = load_catalog(sources)
    index = build_retriever(catalog, retriever, encoder)
    rankings = [ranked(catalog, index, query.query, top) for query in asked]
    if out:
        with replacing(Path(out)) as file:
            for query, ranking in zip(asked, rankings, strict=True):
                file.write(to_json({"query_id": query.query_id, "ranked": ranking}).decode() + "\n")
    labelled = [(r, _labels(catalog, query)) for query, r in zip(asked, rankings, strict=True) if query.relevant]
    measures = [("ndcg", ndcg, k) for k in (1, 5)] + [("recall", recall, k) for k in sorted({5, 20, top})]
    metrics = {
        f"{name}@{k}": fmean(measure(ranking, labels, k) for ranking, labels in labelled)
        for name, measure, k in measures
        if labelled and k <= top
    }
    unknown = sum(catalog.find(key) is None for _, labels in labelled for key in labels)
    return Retrieved(catalog, rankings, len(labelled), unknown, metrics)


def train_retriever(
    catalog: Sources,
    queries: str | Path,
    out: str | Path,
    *,
    encoder: str | None = None,
    epochs: int = 1,
    seed: int = 0,
    progress: Callable[[int], None] = lambda _: None,
) -> list[float]:
    """Fine-tune an encoder on labelled queries, and save it in a new folder. Returns each epoch's mean loss."""
    out = Path(out)
    if epochs < 1:
        raise TurnsmithError("--epochs must be at least 1.")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise TurnsmithError(f"{out} is not an empty folder. Choose another.")
    catalog = load_catalog(catalog)
    found = ((q.query, {catalog.find(key) for key in q.relevant}) for q in read_queries(queries))
    examples = [(text, known) for text, places in found if (known := sorted(at for at in places if at is not None))]
    if len(examples) < 2:
        raise TurnsmithError(f"{queries} needs at least two queries whose relevant APIs are in the catalog.")
    model = load_encoder(encoder or ENCODER)
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent) as scratch:
        losses = fine_tune(model, catalog, examples, epochs, seed, progress)
        model.save(str(Path(scratch) / "encoder"), create_model_card=False)
        (Path(scratch) / "encoder").replace(out)
    return losses


def _queries(queries: str | Path | Iterable[str | Instruction]) -> list[Instruction]:
    if isinstance(queries, str | Path):
        return read_queries(queries)
    return [Instruction(query_id=n, query=q) if isinstance(q, str) else q for n, q in enumerate(queries)]


def _labels(catalog: ApiCatalog, query: Instruction) -> set[Key]:
    return {key if (at := catalog.find(key)) is None else catalog.apis[at].key for key in query.relevant}
