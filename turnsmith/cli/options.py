"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Context, Option

if TYPE_CHECKING:
    from turnsmith.core.client import Endpoint

Data = Annotated[str, Argument(help="A dataset folder, a Hub id or a JSONL file of tasks.", show_default=False)]
DomainFiles = Annotated[str, Option("--domains", help="Python files of your own domains, separated by commas.")]
UnusedDomains = Annotated[str, Option("--domains", hidden=True)]
"""For a command that needs no domain's code, so that one `--domains` can be given to all."""
Seed = Annotated[int, Option(help="The same seed gives the same output.")]
Split = Annotated[str | None, Option(help="One split, in place of all.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace what turnsmith wrote to the folder before.")]
BaseUrl = Annotated[str | None, Option(help="An OpenAI-compatible endpoint. The key comes from OPENAI_API_KEY.")]
Extra = Annotated[str, Option(help='More fields for each request, as JSON: {"temperature": 0}.')]
Timeout = Annotated[float, Option(min=0.001, help="Seconds to wait for each request.")]
Retries = Annotated[int, Option(min=0, help="Retries of a request that fails or times out.")]
Model = Annotated[str | None, Option(help="A model's name at the endpoint.")]
RunFolder = Annotated[Path, Option(help="The run's folder. The same command resumes it.", show_default=False)]
Trials = Annotated[int, Option(help="Episodes for each task, for pass^k.")]
Limit = Annotated[int | None, Option(help="Only the first so many tasks.")]
InFlight = Annotated[int | None, Option(help="Requests in flight. Default: 8 for a model, else 1.")]
MaxSteps = Annotated[int, Option(help="Messages from the agent in one turn.")]
Prompted = Annotated[bool, Option("--prompted", help="For models without native tool calls.")]
Cache = Annotated[Path | None, Option(help="Keep the models' replies in this folder, and reuse them.")]

CATALOG = "Files and folders of APIs, and domains, separated by commas."
Catalog = Annotated[str, Argument(help=CATALOG, show_default=False)]
Queries = Annotated[Path, Option(help="A JSONL file of {query_id, query}, or ToolBench's JSON.", show_default=False)]
Retriever = Annotated[Literal["lexical", "dense", "hybrid"], Option(help="The last two need the dense extra.")]
Encoder = Annotated[str | None, Option(help="A sentence-transformers model or folder. Default: all-MiniLM-L6-v2.")]
StrategyName = Literal["react", "dfsdt", "anytool"]
Strategy = Annotated[StrategyName, Option(help="How the model is driven.")]
Budget = Annotated[int, Option(help="With a strategy: requests in one turn.")]
Width = Annotated[int, Option(help="Steps that dfsdt and anytool try from one point.")]
Pool = Annotated[int, Option(help="Tools from the catalog that are on offer at once.")]
Reflections = Annotated[int, Option(help="How often in a turn anytool searches again.")]
ContextTokens = Annotated[int, Option(help="With a strategy or a judge: the context that requests must fit.")]
Recordings = Annotated[Path | None, Option(help="Real replies: a JSONL file, or StableToolBench's cache folder.")]
Simulator = Annotated[str | None, Option(help="A model that stands in for the APIs. Default: seeded replies.")]
OtherUrl = Annotated[str | None, Option(help="Its endpoint. Default: --base-url.")]
RunCode = Annotated[bool, Option("--run-code", help="Run the api.py files of a ToolBench folder that you trust.")]


def listed(text: str) -> tuple[str, ...]:
    """The items of a list that is separated by commas."""
    return tuple(filter(None, map(str.strip, text.split(","))))


def endpoint(model: str | None, base_url: str | None, extra: str, timeout: float, retries: int) -> "Endpoint | None":
    """The endpoint that some options describe, if they name a model."""
    from turnsmith.core.client import Endpoint, json_in
    from turnsmith.core.errors import TurnsmithError

    if model is None:
        if base_url:
            raise TurnsmithError("--base-url needs --model.")
        return None
    try:
        return Endpoint(model, base_url, timeout, retries, {**json_in(extra)})
    except (ValueError, TypeError):
        raise TurnsmithError('--extra must be a JSON object, such as {"temperature": 0}.') from None


def given(context: Context, *skipped: str) -> dict[str, Any]:
    """The options that were typed, which are those that override a config file."""
    sources = {name: context.get_parameter_source(name) for name in context.params if name not in skipped}
    return {name: context.params[name] for name, source in sources.items() if source and source.name != "DEFAULT"}
