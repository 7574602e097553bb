"""The errors that turnsmith raises on purpose."""

import inspect
import traceback
from collections.abc import Callable, Container
from typing import Any

from pydantic import ValidationError


class TurnsmithError(Exception):
    """Bad input or a bad set-up. The message names the cause and is fit to show without a traceback."""


class ToolCrash(TurnsmithError):
    """A tool raised something other than `Refusal`, which is a bug in its domain."""


class Refusal(Exception):
    """A tool declined a call. It must leave the state untouched; the message goes to the agent."""


def source_of(function: Callable[..., Any]) -> tuple[str, int]:
    """The file and the first line of a function that was written with `def` or `lambda`."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else ("", 0)


def last_place(error: BaseException, files: Container[str]) -> tuple[str, int] | None:
    """The last line of some files that led to an error, if it came through them."""
    places = [(frame.filename, frame.lineno or 0) for frame in traceback.extract_tb(error.__traceback__)]
    places += [(error.filename or "", error.lineno or 0)] if isinstance(error, SyntaxError) else []
    return next((place for place in reversed(places) if place[0] in files), None)


def located(error: BaseException, files: Container[str]) -> str | None:
    """An error in words, after that line."""
    cause = explain(error) if isinstance(error, ValidationError) else getattr(error, "msg", None) or str(error)
    kind = "" if isinstance(error, TurnsmithError) else f"{type(error).__name__}: "
    return (place := last_place(error, files)) and f"{place[0]}, line {place[1]}: {kind}{cause}"


def explain(error: ValidationError) -> str:
    """The first few faults in a pydantic error, on one line and without echoing the input."""
    faults = error.errors(include_url=False, include_input=False)[:3]
    return "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ").replace("Value error, ", "")
        for fault in faults
    )
