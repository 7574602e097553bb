"""Virtual APIs: every call gets a reply, the same one each time, with no service behind it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Literal

from pydantic_core import to_json

from turnsmith.catalogs.catalog import Api
from turnsmith.catalogs.recordings import Recordings
from turnsmith.catalogs.samples import sample_reply
from turnsmith.catalogs.tool_code import run_code
from turnsmith.catalogs.words import parameters_of
from turnsmith.core.cache import CachedModel, Replies, cache_home
from turnsmith.core.client import Client, Endpoint, json_in
from turnsmith.core.dataset import file_digest
from turnsmith.core.errors import Refusal

Origin = Literal["recorded", "code", "model", "seeded", "refused"]
LONGEST_PART = 1500
_PROMPT = """Stand in for the web API below. Write the JSON body that it would send back for this call: short, with \
believable values that agree with the arguments. Write nothing else.

API: {api}
Parameters: {parameters}
{shape}{examples}Arguments: {arguments}"""


@dataclass(frozen=True)
class Reply:
    """What a call returned, and where that came from."""

    result: Any
    origin: Origin


class VirtualApis:
    """Answers from a recording, else the tool's own code if that is allowed, else a model, else the schema."""

    def __init__(
        self,
        *,
        recordings: str | Path | None = None,
        simulator: Endpoint | None = None,
        run_code: bool = False,
        seed: int = 0,
        cache: str | Path | None = None,
        concurrency: int = 8,
    ) -> None:
        folder = Path(cache) if cache else cache_home() / "replies"
        self._recordings = Recordings(Path(recordings)) if recordings else None
        self._model = CachedModel(Client(simulator, concurrency), folder) if simulator else None
        self._replies, self._run_code, self._seed = Replies(folder), run_code, seed
        self.settings = {
            "recordings": Path(recordings).name if recordings else None,
            "simulator": simulator and simulator.model,
            "run_code": run_code,
            "seed": seed,
        }
        """What decides the replies."""

    def call(self, api: Api, arguments: Any) -> Reply:
        """The reply to a call."""
        try:
            return self._answer(api, _checked(api, arguments))
        except Refusal as refusal:
            return Reply({"error": str(refusal)}, "refused")

    def _answer(self, api: Api, arguments: dict[str, Any]) -> Reply:
        if self._recordings and (recording := self._recordings.find(api, arguments)):
            return Reply(recording.response, "recorded")
        call = [api.category, *api.key, arguments]
        # A real write could not be taken back when a search abandons its branch.
        if self._run_code and api.code and not api.writes:
            run = partial(run_code, api, api.code, arguments)
            return Reply(self._replies.get(["code", file_digest(api.code), call], run), "code")
        if self._model and (simulated := self._simulated(self._model, api, arguments)):
            return Reply(simulated, "model")
        request = ["seeded", self._seed, call, api.result]
        draw = partial(sample_reply, api.result, arguments, Random(to_json(request)))
        return Reply(self._replies.get(request, draw), "seeded")

    def _simulated(self, model: CachedModel, api: Api, arguments: dict[str, Any]) -> Any:
        """What the model wrote, or None if that is not a JSON object or list."""
        examples = [(r.arguments, r.response) for r in self._recordings.examples(api)] if self._recordings else []
        prompt = _PROMPT.format(
            api=f"{api.tool}: {api.name}. {api.description} {api.tool_description}"[:LONGEST_PART],
            parameters=_short(parameters_of(api)),
            shape=f"Schema of the body: {_short(api.result)}\n" if api.result else "",
            examples=f"Earlier arguments and bodies: {_short(examples)}\n" if examples else "",
            arguments=_short(arguments),
        )
        try:
            body = json_in(model.ask(prompt, {"type": "object", "additionalProperties": True}, 600))
        except ValueError:
            return None
        return body if isinstance(body, dict | list) else None


def _checked(api: Api, arguments: Any) -> dict[str, Any]:
    """The arguments in a fixed order. Their types are not checked: real catalogs often state them wrongly."""
    if not isinstance(arguments, Mapping):
        raise Refusal("The arguments are not a JSON object.")
    if missing := [name for name in api.parameters.get("required", ()) if arguments.get(name) is None]:
        raise Refusal(f"Missing required parameters: {', '.join(missing)}.")
    known = parameters_of(api)
    if not api.parameters.get("additionalProperties") and (
        unknown := [name for name in arguments if name not in known]
    ):
        raise Refusal(f"Unknown parameters: {', '.join(unknown):.200}. It takes: {', '.join(known) or 'none'}.")
    return {name: arguments[name] for name in sorted(arguments) if arguments[name] is not None}


def _short(value: Any) -> str:
    return to_json(value).decode()[:LONGEST_PART]
