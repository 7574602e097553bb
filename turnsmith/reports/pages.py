"""One self-contained HTML page about a dataset or about runs."""

from collections.abc import Iterable
from pathlib import Path

from turnsmith.core.dataset import load
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import refuse_to_overwrite, replacing
from turnsmith.evaluator.runs import SETUP
from turnsmith.reports.dataset_page import dataset_page
from turnsmith.reports.runs_page import runs_page


def report(*paths: str | Path, out: str | Path, limit: int = 200, domains: Iterable[str] = ()) -> None:
    """Write the page for one dataset, or for any number of runs. The figures cover everything; `limit` is how many
    tasks, or episodes of each run, are shown in full."""
    folders = [Path(path) for path in paths]
    refuse_to_overwrite(Path(out), *folders)
    others = [folder for folder in folders if not (folder / SETUP).exists()]
    if not folders or (others and len(folders) > 1):
        cause = f"{others[0]} is not a run. " if others else ""
        raise TurnsmithError(f"{cause}A report is about one dataset, or about any number of runs.")
    page = dataset_page(load(paths[0]), limit, domains) if others else runs_page(folders, limit)
    with replacing(Path(out)) as file:
        file.write(page)
