"""The dependency graph as a picture and as GraphML."""

from collections.abc import Iterable
from math import cos, degrees, sin, tau
from pathlib import Path

import networkx as nx

from turnsmith.api_codebase import Catalog
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import replacing
from turnsmith.generators.graph import Graph, build_graph
from turnsmith.reports.rendering import render

RADIUS = 400
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#9a6b00", "#6a4fb3", "#3a9bd0", "#7a7a7a", "#b03030")


def dependency_graph(domains: Iterable[str] = ()) -> Graph:
    """The networkx graph of some domains, by default the standard ones."""
    catalog = Catalog(domains)
    return build_graph(catalog[name] for name in catalog.chosen)


def write_graph(graph: Graph, path: Path) -> None:
    """Write a .svg or a .graphml file."""
    if path.suffix.lower() not in (".svg", ".graphml"):
        raise TurnsmithError(f"Cannot tell what to write to {path}: its name must end in .svg or .graphml.")
    with replacing(path) as file:
        file.write(draw(graph) if path.suffix.lower() == ".svg" else "\n".join(nx.generate_graphml(graph)))


def draw(graph: Graph) -> str:
    """An SVG with the tools in a ring, by domain. Hovering over an edge tells why it exists."""
    domains = list(dict.fromkeys(data["domain"] for _, data in graph.nodes(data=True)))
    colours = {domain: COLOURS[position % len(COLOURS)] for position, domain in enumerate(domains)}
    nodes = {}
    for position, name in enumerate(graph):
        data = graph.nodes[name]
        angle = tau * (position + domains.index(data["domain"])) / (len(graph) + len(domains))
        place = {"x": RADIUS * cos(angle), "y": RADIUS * sin(angle), "degrees": degrees(angle)}
        nodes[name] = {**data, **place, "colour": colours[data["domain"]]}
    edges = {(source, target): data for source, target, data in graph.edges(data=True)}
    return render("graph.svg", nodes=nodes, edges=edges, colours=colours, radius=RADIUS)
