"""Build, check and score multi-turn tool-use datasets. See `docs/api.md`.

Each name is imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from turnsmith.authoring.checking import check_domains as check_domains
    from turnsmith.authoring.drafting import draft_domain as draft_domain
    from turnsmith.authoring.importing import import_domain as import_domain
    from turnsmith.authoring.starter import new_domain as new_domain
    from turnsmith.catalogs.virtual import VirtualApis as VirtualApis
    from turnsmith.core.client import Endpoint as Endpoint
    from turnsmith.core.config import Config as Config
    from turnsmith.core.dataset import Dataset as Dataset
    from turnsmith.core.dataset import load as load
    from turnsmith.core.errors import TurnsmithError as TurnsmithError
    from turnsmith.core.task import Task as Task
    from turnsmith.curation.merging import dedupe as dedupe
    from turnsmith.curation.merging import merge as merge
    from turnsmith.curation.overlap import contamination as contamination
    from turnsmith.curation.publishing import push as push
    from turnsmith.curation.selecting import Filter as Filter
    from turnsmith.curation.selecting import balance as balance
    from turnsmith.curation.selecting import filter_tasks as filter_tasks
    from turnsmith.curation.statistics import stats as stats
    from turnsmith.evaluator.strategies import Strategy as Strategy
    from turnsmith.importers.bfcl import import_bfcl as import_bfcl
    from turnsmith.pipeline.evaluation import evaluate as evaluate
    from turnsmith.pipeline.evaluation import score as score
    from turnsmith.pipeline.exporting import export as export
    from turnsmith.pipeline.generation import generate as generate
    from turnsmith.pipeline.instructions import generate_instructions as generate_instructions
    from turnsmith.pipeline.paths import export_paths as export_paths
    from turnsmith.pipeline.playground import playground as playground
    from turnsmith.pipeline.practice import environment as environment
    from turnsmith.pipeline.recipe import Recipe as Recipe
    from turnsmith.pipeline.retrieval import load_catalog as load_catalog
    from turnsmith.pipeline.retrieval import retrieve as retrieve
    from turnsmith.pipeline.retrieval import train_retriever as train_retriever
    from turnsmith.pipeline.tooleval import tooleval as tooleval
    from turnsmith.pipeline.tooleval import win_rate as win_rate
    from turnsmith.pipeline.validation import validate as validate
    from turnsmith.reports.graphs import dependency_graph as dependency_graph
    from turnsmith.reports.pages import report as report

_HOMES = {
    "Config": "core.config",
    "Dataset": "core.dataset",
    "Endpoint": "core.client",
    "Filter": "curation.selecting",
    "Recipe": "pipeline.recipe",
    "Strategy": "evaluator.strategies",
    "Task": "core.task",
    "TurnsmithError": "core.errors",
    "VirtualApis": "catalogs.virtual",
    "balance": "curation.selecting",
    "check_domains": "authoring.checking",
    "contamination": "curation.overlap",
    "dedupe": "curation.merging",
    "dependency_graph": "reports.graphs",
    "draft_domain": "authoring.drafting",
    "environment": "pipeline.practice",
    "evaluate": "pipeline.evaluation",
    "export": "pipeline.exporting",
    "export_paths": "pipeline.paths",
    "filter_tasks": "curation.selecting",
    "generate": "pipeline.generation",
    "generate_instructions": "pipeline.instructions",
    "import_bfcl": "importers.bfcl",
    "import_domain": "authoring.importing",
    "load": "core.dataset",
    "load_catalog": "pipeline.retrieval",
    "merge": "curation.merging",
    "new_domain": "authoring.starter",
    "playground": "pipeline.playground",
    "push": "curation.publishing",
    "report": "reports.pages",
    "retrieve": "pipeline.retrieval",
    "score": "pipeline.evaluation",
    "stats": "curation.statistics",
    "tooleval": "pipeline.tooleval",
    "train_retriever": "pipeline.retrieval",
    "validate": "pipeline.validation",
    "win_rate": "pipeline.tooleval",
}


def __dir__() -> list[str]:
    return list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
