"""The flows that publish: one for a finished dataset, and one to schedule, which first generates a fresh one."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from prefect import flow
from prefect.runtime import flow_run

from turnsmith.core.card import counted
from turnsmith.curation.publishing import Publication, Pushed, check_target
from turnsmith.flows.generate import generate_flow
from turnsmith.flows.running import run_flow, stage, summarize
from turnsmith.pipeline.generation import Progress
from turnsmith.pipeline.recipe import Push, Recipe


def push_flow(publication: Publication, progress: Progress = lambda _: None) -> Pushed:
    """Run a planned push under Prefect."""

    def body() -> Pushed:
        card = stage("validate", partial(publication.validate, progress))
        pushed = stage("upload", partial(publication.upload, card))
        summarize("turnsmith-push", {"Dataset": pushed.data, "Tasks": counted(publication.manifest.sizes)})
        return pushed

    return run_flow("turnsmith-push", Push(**{name: getattr(publication, name) for name in Push.model_fields}), body)


@flow(name="turnsmith-publish-fresh", persist_result=False)
def publish_fresh(config: str) -> str:
    """Generate a recipe with the day as its seed, into a folder for that day, and push it with the day as its tag."""
    # The day for which the run was scheduled, so that a retry goes on with the same dataset.
    day = datetime.fromtimestamp(flow_run.scheduled_start_time.timestamp(), UTC).date()
    recipe = Recipe.read(config)
    recipe = Recipe.read(config, seed=recipe.seed * 10**8 + int(f"{day:%Y%m%d}"), out=Path(recipe.out, str(day)))
    target: dict[str, Any] = recipe.push.model_dump() | {"tag": f"{recipe.push.tag or ''}{day}"}
    check_target(target["repo_id"], target["tag"])
    made = generate_flow(recipe)
    return push_flow(Publication.plan(made.path, **target, domains=recipe.domains)).data
