"""A model's replies on disk, so that a rerun pays for nothing twice and gives the same rows."""

import hashlib
import threading
from collections import Counter
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from turnsmith.core.client import Client, text_of
from turnsmith.core.files import replacing


class CachedModel:
    """One file for each reply, written as soon as it arrives."""

    def __init__(self, client: Client, folder: Path) -> None:
        self._client, self._folder, self._lock = client, folder, threading.Lock()
        self.usage: Counter[str] = Counter()

    def ask(self, prompt: str, schema: dict[str, Any], longest: int) -> str:
        """The text of the reply to a prompt that asks for JSON."""
        body = {
            "messages": [{"role": "user", "content": prompt}],
            "response_format": {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}},
            "max_completion_tokens": longest,
        }
        endpoint = self._client.endpoint
        key = hashlib.sha256(to_json([endpoint.model, endpoint.extra, body])).hexdigest()
        path = self._folder / key[:2] / f"{key}.txt"
        if path.exists():
            self.count(cached=1)
            return path.read_text(encoding="utf-8")
        completion = self._client.complete({**body, **endpoint.extra})
        self.count(calls=1, input_tokens=completion.input_tokens, output_tokens=completion.output_tokens)
        with replacing(path) as file:
            file.write(text_of(completion.message))
        return path.read_text(encoding="utf-8")

    def count(self, **amounts: int) -> None:
        """Add to the usage."""
        with self._lock:
            self.usage.update(amounts)
