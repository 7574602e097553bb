"""Replies on disk, so that a rerun pays for nothing twice and gives the same results."""

import hashlib
import os
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from turnsmith.core.client import Client, Completion, Model, text_of
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.files import replacing


def cache_home() -> Path:
    """Where things are kept unless a folder is given."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "turnsmith"


class Replies:
    """One file for each reply, written as soon as it arrives."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.Lock()

    def get(self, request: Any, make: Callable[[], Any]) -> Any:
        """The JSON that is kept for a request. If there is none yet, it is made."""
        key = hashlib.sha256(to_json(request)).hexdigest()
        path = self._folder / key[:2] / f"{key}.json"
        if not path.exists():
            text = to_json(make()).decode()
            with self._lock:  # of two threads that asked the same, both must use the reply that is kept
                if not path.exists():
                    with replacing(path) as file:
                        file.write(text)
        try:
            return from_json(path.read_bytes())
        except ValueError:
            raise TurnsmithError(f"The cache is damaged. Delete {path}.") from None


class CachedModel:
    """A model that is asked only what it has not answered before. Until then, its server need not be running."""

    def __init__(self, client: Client, folder: Path) -> None:
        self.endpoint, self._client, self._replies = client.endpoint, client, Replies(folder)
        self._lock, self._reached = threading.Lock(), False
        self.usage: Counter[str] = Counter()

    def complete(
        self, body: Mapping[str, Any], sample: int = 0, check: Callable[[Completion], object] | None = None
    ) -> Completion:
        """As `Client.complete`. A reply that fails the check is not kept."""
        fresh: list[Completion] = []

        def make() -> Any:
            if not self._reached:
                self._client.check()
                self._reached = True
            fresh.append(made := self._client.complete(body, sample, check))
            self.count(calls=1, input_tokens=made.input_tokens, output_tokens=made.output_tokens)
            return made.message, made.input_tokens, made.output_tokens

        message, read, written = self._replies.get([self.endpoint.model, self.endpoint.extra, body, sample], make)
        if not fresh:
            self.count(cached=1)
        return Completion(message, read, written, fresh[0].queued if fresh else 0)

    def ask(self, prompt: str, schema: dict[str, Any], longest: int) -> str:
        """The text of the reply to a prompt that asks for JSON."""
        return text_of(self.complete(json_request(self, prompt, schema, longest)).message)

    def count(self, **amounts: int) -> None:
        """Add to the usage."""
        with self._lock:
            self.usage.update(amounts)


def json_request(model: Model, prompt: str, schema: dict[str, Any], longest: int) -> dict[str, Any]:
    """The body of a request for JSON, in which the endpoint's own fields have the last word."""
    return {
        "messages": [{"role": "user", "content": prompt}],
        "response_format": {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}},
        **({} if "max_tokens" in model.endpoint.extra else {"max_completion_tokens": longest}),
        **model.endpoint.extra,
    }
