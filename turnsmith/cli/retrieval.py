"""The commands about finding APIs: `retrieve` and `catalog train`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from turnsmith.cli import options
from turnsmith.cli.catalogs import describe


def retrieve(
    catalog: options.Catalog,
    queries: options.Queries,
    out: Annotated[Path, Option(help="The JSONL file of rankings to write.", show_default=False)],
    top: Annotated[int, Option(help="APIs for each query.")] = 20,
    retriever: options.Retriever = "lexical",
    encoder: options.Encoder = None,
) -> None:
    """Rank a catalog's APIs for each query. Prints NDCG and recall if the queries have labels."""
    from turnsmith.cli.display import say
    from turnsmith.pipeline import retrieval

    found = retrieval.retrieve(catalog, queries, top=top, out=out, retriever=retriever, encoder=encoder)
    describe(found.catalog)
    if found.metrics:
        scores = ", ".join(f"{name} {100 * value:.1f}" for name, value in found.metrics.items())
        say(scores, f"On {found.labelled:,} labelled queries: ")
    if found.unknown_labels:
        say(f"{found.unknown_labels:,} relevant APIs are not in the catalog, and count as missed.", "Unknown: ", "red")
    say(f"Wrote {len(found.rankings):,} rankings to {out}.")


def train(
    catalog: options.Catalog,
    queries: options.Queries,
    out: Annotated[Path, Option(help="A new folder for the encoder.", show_default=False)],
    encoder: options.Encoder = None,
    epochs: Annotated[int, Option(help="Passes over the queries.")] = 1,
    seed: options.Seed = 0,
) -> None:
    """Fine-tune a retriever's encoder on labelled queries. Needs the dense extra."""
    from turnsmith.cli.display import progress_bar, say
    from turnsmith.pipeline.retrieval import train_retriever

    with progress_bar("Training", None) as progress:
        losses = train_retriever(catalog, queries, out, encoder=encoder, epochs=epochs, seed=seed, progress=progress)
    say(", ".join(f"{loss:.3f}" for loss in losses), "Loss by epoch: ")
    say(f"Wrote {out}. Give it as --encoder, with --retriever dense or hybrid.")
