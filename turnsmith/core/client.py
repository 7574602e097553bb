"""The one way to a model: chat completions on any OpenAI-compatible endpoint, through the openai client."""

import os
import re
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from pydantic_core import from_json, to_json

from turnsmith.core.errors import TurnsmithError
from turnsmith.core.limits import DEEPEST, DEEPEST_FROM_A_MODEL

if TYPE_CHECKING:
    from openai import OpenAI

Message = dict[str, Any]


class ServerFault(TurnsmithError):
    """One request failed, after its retries, for a reason that may not hold for the next."""


@dataclass(frozen=True)
class Endpoint:
    """A model and how to reach it. The key comes from `OPENAI_API_KEY`, and is never stored."""

    model: str
    base_url: str | None = field(default=None, repr=False)
    timeout: float = 300
    retries: int = 8
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Further fields of each request, such as `temperature`."""


@dataclass(frozen=True)
class Completion:
    """An assistant message as the server sent it, and what it cost."""

    message: Message
    input_tokens: int = 0
    output_tokens: int = 0
    queued: float = 0
    """Seconds spent waiting for a turn to send, which are not the model's."""
    requests: int = 1
    """An agent that searches may need several for one message."""


class Model(Protocol):
    """A client, or a cache in front of one."""

    endpoint: Endpoint

    def complete(
        self, body: Mapping[str, Any], sample: int = 0, check: Callable[[Completion], object] | None = None
    ) -> Completion:
        """`sample` tells a cache which of several draws this is. `check` raises if the reply is of no use."""


class Client:
    """Safe to share between threads. The openai client does the retrying, and honours `Retry-After`."""

    def __init__(self, endpoint: Endpoint, in_flight: int = 1) -> None:
        import httpx2

        self.endpoint = endpoint
        self._base_url = endpoint.base_url or os.environ.get("OPENAI_BASE_URL")
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (self._key or self._base_url):
            raise TurnsmithError(
                "There is no API key. Set OPENAI_API_KEY, or give --base-url for a server without one."
            )
        if self._base_url and not re.match(r"https?://[^/\s]", self._base_url):
            raise TurnsmithError("The base URL must begin with http:// or https://, as in http://127.0.0.1:8080/v1.")
        self._tls = httpx2.create_ssl_context()
        self._local, self._slots = threading.local(), threading.Semaphore(in_flight)

    def check(self) -> None:
        """Fail at once if nothing answers at the address, instead of retrying every request."""
        import httpx2
        import openai

        try:
            self._openai().with_options(max_retries=0, timeout=10).get("/models", cast_to=bytes)
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
                message = f"Cannot reach the endpoint {self._openai().base_url}: {error.__cause__}"
                raise TurnsmithError(self._redacted(message)) from None
        except openai.APIStatusError:
            return  # something answered, and not every server lists its models

    def complete(
        self, body: Mapping[str, Any], sample: int = 0, check: Callable[[Completion], object] | None = None
    ) -> Completion:
        """One chat completion. A fault that every request would meet is a `TurnsmithError` but not a `ServerFault`."""
        import openai

        content = to_json({**self.endpoint.extra, **body, "model": self.endpoint.model})
        try:
            # `create` would walk the tools' schemas again on every request, at twice the cost of sending it.
            raw = self._openai().post("/chat/completions", cast_to=bytes, content=content, options={"headers": _JSON})
        except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
            cause = "rejected the key in OPENAI_API_KEY" if self._key else "wants a key: set OPENAI_API_KEY"
            raise TurnsmithError(f"The endpoint {cause} (HTTP {error.status_code}).") from None
        except openai.NotFoundError as error:
            message = f"The endpoint has no model {self.endpoint.model!r}, or its URL lacks /v1: {error.response.text}"
            raise TurnsmithError(self._redacted(message)) from None
        except openai.APIStatusError as error:
            raise ServerFault(self._redacted(f"HTTP {error.status_code}: {error.response.text}")) from None
        except openai.APIError as error:
            raise ServerFault(self._redacted(f"{error.message} {error.__cause__ or ''}")) from None
        try:
            reply = from_json(raw.replace(self._key.encode(), b"[key]") if len(self._key) > 15 else raw)
            usage = reply.get("usage") or {}
            read, written = (int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens"))
            if max(abs(read), abs(written)) > _MOST_TOKENS:
                raise ValueError
            queued, self._local.queued = self._local.queued, 0.0
            completion = Completion(dict(reply["choices"][0]["message"]), read, written, queued)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            raise ServerFault(self._redacted(f"The reply is not a chat completion: {raw!r}")) from None
        if check:
            check(completion)
        return completion

    def _openai(self) -> "OpenAI":
        """A client for each thread: one pool that is shared spends more time on its lock than on requests."""
        import openai

        if not hasattr(self._local, "client"):
            http = openai.DefaultHttpxClient(verify=self._tls)
            # Only the exchange itself takes a slot: not building a request, reading a reply or waiting to retry.
            http.send = partial(self._in_a_slot, http.send)  # type: ignore[method-assign]
            self._local.queued = 0.0
            self._local.client = openai.OpenAI(
                api_key=self._key or "none",
                base_url=self._base_url,
                timeout=self.endpoint.timeout,
                max_retries=self.endpoint.retries,
                http_client=http,
            )
        client: OpenAI = self._local.client
        return client

    def _in_a_slot(self, send: Callable[..., Any], *args: Any, **options: Any) -> Any:
        began = time.perf_counter()
        with self._slots:
            self._local.queued += time.perf_counter() - began
            response = send(*args, **options)
            response.read()
            return response

    def _redacted(self, text: str) -> str:
        text = text.replace(self._key, "[key]") if self._key else text
        return " ".join(re.sub(r"(?<=://)[^/@\s]*@|(?<=\?)\S+", "", text).split())[:500]


_MOST_TOKENS = 10**9
_JSON = {"Content-Type": "application/json"}


def text_of(message: Message) -> str:
    """What a message says to the user. Content may be null or a list of parts, and may begin with reasoning."""
    content = message.get("content") or ""
    if isinstance(content, list):
        content = "".join(str(p.get("text", "")) for p in content if isinstance(p, dict) and p.get("type") == "text")
    return str(content).rpartition("</think>")[2].strip()


def json_in(text: str) -> Any:
    """Parse a model's JSON, with or without a code fence. Raises `ValueError`."""
    fenced = re.search(r"```(?:json)?(.*)```", text, re.DOTALL)
    text = (fenced[1] if fenced and not text.lstrip().startswith("{") else text).strip()
    if text.count("[") + text.count("{") > DEEPEST_FROM_A_MODEL:
        spare = DEEPEST - DEEPEST_FROM_A_MODEL
        from_json("[" * spare + text + "]" * spare)  # the parser's own limit then refuses what is too deep
    return from_json(text, allow_inf_nan=False)
