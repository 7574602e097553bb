"""The successful paths of a run, as training data."""

from pathlib import Path

from pydantic_core import to_json

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import refuse_to_overwrite, replacing
from turnsmith.evaluator import runs
from turnsmith.training.passes import kept_messages


def export_paths(run: str | Path, out: str | Path) -> int:
    """Write each passed episode as `{messages, tools}` in OpenAI's chat format, and return how many there are.

    Abandoned branches are not in them, and neither is an episode in which the agent gave up a turn.
    """
    run, out, count = Path(run), Path(out), 0
    if "strategy" not in runs.read_setup(run).settings:
        raise TurnsmithError(f"{run} was played with no --strategy, so it has no paths.")
    refuse_to_overwrite(out, run, run / runs.SETUP, run / runs.SUMMARY)
    with replacing(out) as file:
        for result in runs.read_results(run):
            if result.passed and (search := result.search) and all(e.kind != "gave_up" for e in search.events):
                messages = kept_messages(run, result.id, result.messages)
                file.write(to_json({"messages": messages, "tools": search.tools}).decode() + "\n")
                count += 1
        if not count:
            raise TurnsmithError(f"No episode of {run} passed, so there is nothing to export.")
    return count
