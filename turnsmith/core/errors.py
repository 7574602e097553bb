"""The errors that turnsmith raises on purpose."""

from pydantic import ValidationError


class TurnsmithError(Exception):
    """Bad input or a bad set-up. The message names the cause and is fit to show without a traceback."""


class ToolCrash(TurnsmithError):
    """A tool raised something other than `Refusal`, which is a bug in its domain."""


class Refusal(Exception):
    """A tool declined a call. It must leave the state untouched; the message goes to the agent."""


def explain(error: ValidationError) -> str:
    """The first few faults in a pydantic error, on one line and without echoing the input."""
    faults = error.errors(include_url=False, include_input=False)[:3]
    return "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ").replace("Value error, ", "")
        for fault in faults
    )
