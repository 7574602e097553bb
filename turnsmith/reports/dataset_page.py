"""The page about a dataset: its mix, how much of the graph it covers, and its tasks."""

from collections.abc import Iterable
from random import Random

from turnsmith.api_codebase import Catalog, bfcl
from turnsmith.core.dataset import Dataset
from turnsmith.core.task import Task
from turnsmith.generators.graph import build_graph
from turnsmith.reports.graphs import draw
from turnsmith.reports.profile import Profile
from turnsmith.reports.rendering import render


def dataset_page(dataset: Dataset, limit: int, domains: Iterable[str]) -> str:
    """The HTML. The tasks that it shows are an even sample of all of them."""
    profile, rng, shown = Profile(), Random(0), list[tuple[int, Task]]()
    for position, task in enumerate(dataset):
        profile.add(task)
        if position < limit:
            shown.append((position, task))
        elif (slot := rng.randrange(position + 1)) < limit:
            shown[slot] = position, task
    catalog = Catalog(domains)
    # Only a declared domain has a graph.
    graph = build_graph(
        catalog[name] for name in sorted(profile.mix["Domain"]) if name in catalog and name not in bfcl.CLASSES
    )
    edges = {(source, target): data["type"] for source, target, data in graph.edges(data=True)}
    coverage = {
        kind: (sum(edge in profile.ordered for edge in edges if edges[edge] == kind), list(edges.values()).count(kind))
        for kind in sorted(set(edges.values()))
    }
    graph.remove_edges_from([edge for edge in graph.edges(keys=True) if edge[:2] not in profile.ordered])
    return render(
        "dataset.html",
        title=dataset.path.resolve().name,
        profile=profile,
        unused=sorted(profile.offered - set(profile.calls)),
        coverage=coverage,
        picture=draw(graph) if edges else "",
        tasks=[task for _, task in sorted(shown, key=lambda item: item[0])],
    )
