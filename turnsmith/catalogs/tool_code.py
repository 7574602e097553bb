"""Running the `api.py` of a ToolBench tool, for those who have asked for it."""

import inspect
import os
import runpy
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from turnsmith.catalogs.catalog import Api
from turnsmith.catalogs.toolbench import standard_name
from turnsmith.core.errors import Refusal

KEY_PARAMETER = "toolbench_rapidapi_key"


def run_code(api: Api, path: Path, arguments: Mapping[str, Any]) -> Any:
    """The result of an API's function. The agent's arguments are passed as values, and never evaluated."""
    key = os.environ.get("RAPIDAPI_KEY", "").strip()
    try:
        function = _module(path)[standard_name(api.name)]
        takes = inspect.signature(function).parameters
        given = {name if name in takes else standard_name(name): value for name, value in arguments.items()}
        # These files come with someone else's key as the default, which must never be used.
        result = function(**given | ({KEY_PARAMETER: key} if KEY_PARAMETER in takes else {}))
        return from_json(_without(key, to_json(result, fallback=str).decode()))
    except Exception as error:
        raise Refusal(_without(key, f"The API's code raised {type(error).__name__}: {error}")[:500]) from None


@cache
def _module(path: Path) -> dict[str, Any]:
    return runpy.run_path(str(path))


def _without(key: str, text: str) -> str:
    return text.replace(key, "[key]") if key else text
