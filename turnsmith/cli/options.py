"""Options that several commands share."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from turnsmith.core.client import Endpoint

Data = Annotated[str, Argument(help="A dataset folder, a Hub id or a JSONL file of tasks.", show_default=False)]
DomainFiles = Annotated[str, Option("--domains", help="Python files of your own domains, separated by commas.")]
Split = Annotated[str | None, Option(help="One split, in place of all.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace what turnsmith wrote to the folder before.")]
BaseUrl = Annotated[str | None, Option(help="An OpenAI-compatible endpoint. The key comes from OPENAI_API_KEY.")]
Extra = Annotated[str, Option(help='More fields for each request, as JSON: {"temperature": 0}.')]
Timeout = Annotated[float, Option(min=0.001, help="Seconds to wait for each request.")]
Retries = Annotated[int, Option(min=0, help="Retries of a request that fails or times out.")]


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
