"""Validating stored tasks."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from turnsmith.api_codebase import Catalog
from turnsmith.core.dataset import Data, load
from turnsmith.core.task import Task
from turnsmith.validators import check_task
from turnsmith.validators.fresh import Seen, fingerprints
from turnsmith.validators.report import Problem, Report


def validate(data: Data | Iterable[Task], *, domains: Iterable[str] = ()) -> Iterator[Report]:
    """A report for each task, as a stream. `domains` names the files of any domains that are not built in."""
    catalog, seen = Catalog(domains), Seen()
    for task in load(data) if isinstance(data, str | Path) else data:
        report = check_task(task, catalog)
        if repeat := seen.admit(task.id, fingerprints(task)):
            report.problems.append(Problem(check="fresh", turn=None, message=repeat))
        yield report
