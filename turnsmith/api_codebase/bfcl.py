"""BFCL's API classes as domains. They are taken from the user's own copy of `bfcl_eval`; none of it is in here."""

import importlib
import inspect
import json
import pickle
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from threading import Lock
from typing import Any, SupportsFloat

from pydantic_core import to_jsonable_python

from turnsmith.core.domain import Domain
from turnsmith.core.errors import Refusal, TurnsmithError
from turnsmith.core.shape import Shape
from turnsmith.core.task import Effect
from turnsmith.core.tool import Tool


@dataclass(frozen=True)
class Api:
    """Where one of BFCL's classes lives, and what BFCL does not say about it: which methods change what."""

    module: str
    writes: str = ""
    outward: str = ""
    """Writes that reach the outside."""
    sessions: str = ""
    session_state: str = ""


CLASSES = {
    "GorillaFileSystem": Api("gorilla_file_system", "cp echo mkdir mv rm rmdir touch", sessions="cd"),
    "MathAPI": Api("math_api"),
    "MessageAPI": Api("message_api", "add_contact delete_message", "send_message", "message_login", "current_user"),
    "TicketAPI": Api(
        "ticket_api", "close_ticket edit_ticket resolve_ticket", "create_ticket", "ticket_login logout", "current_user"
    ),
    "TradingBot": Api(
        "trading_bot",
        "add_to_watchlist remove_stock_from_watchlist",
        "cancel_order fund_account place_order withdraw_funds",
        "trading_login trading_logout",
        "authenticated",
    ),
    "TravelAPI": Api(
        "travel_booking",
        "register_credit_card set_budget_limit",
        "book_flight cancel_booking purchase_insurance",
        "authenticate_travel",
        "access_token token_type token_expires_in token_scope user_first_name user_last_name",
    ),
    "TwitterAPI": Api(
        "posting_api",
        "follow_user unfollow_user",
        "comment mention post_tweet retweet",
        "authenticate_twitter",
        "authenticated",
    ),
    "VehicleControlAPI": Api(
        "vehicle_control",
        "activateParkingBrake adjustClimateControl fillFuelTank lockDoors setCruiseControl setHeadlights "
        "set_navigation startEngine",
        sessions="pressBrakePedal releaseBrakePedal",
        session_state="brakePedalStatus",
    ),
}
LONG_CONTEXT = "long_context"
"""The key in a class's configuration that asks BFCL to pad it."""
_UNBOUNDED = {"exponent", "precision", "decimal_places"}
_GLOBALS = Lock()  # some methods work through module-level state, such as mpmath's precision


class _Method(Tool):
    """A method of one of the classes. An exception, an "error" or a false status from a write is a refusal."""

    def run(self, state: Any, arguments: Any) -> Any:
        for name in _UNBOUNDED.intersection(arguments):
            if isinstance(arguments[name], int | float) and abs(arguments[name]) > 1000:
                raise Refusal(f"The {name} is too large to compute with.")
        try:
            with _GLOBALS:
                # The classes keep the lists that they are given, and add to them later.
                result = to_jsonable_python(self.function(state, **_copied(arguments)), fallback=_plain)
        except Exception as error:
            raise Refusal(f"{type(error).__name__}: {error}") from None
        first = result[0] if isinstance(result, list) and result else result
        if isinstance(first, dict) and "error" in first:
            raise Refusal(first["error"])
        if self.effect != "read" and isinstance(first, dict) and next(iter(first.values()), None) is False:
            raise Refusal(json.dumps(first))
        return result

    def __post_init__(self) -> None:
        self.parameters, self.returned_kinds = {}, []


class _Class(Domain[Any]):
    """A domain whose state is an instance of one of the classes."""

    def load(self, config: Any) -> Any:
        instance = self.state()
        if hasattr(instance, "_load_scenario"):
            padded = bool(config.get(LONG_CONTEXT))
            instance._load_scenario(_copied(config), long_context=padded)
            if padded:  # the padding is shared by every instance, and some methods write to it
                vars(instance).update(_copied({k: v for k, v in vars(instance).items() if type(v) in (dict, list)}))
        return instance

    def dump(self, state: Any) -> dict[str, Any]:
        public = {name: value for name, value in vars(state).items() if not name.startswith("_")}
        dumped: dict[str, Any] = to_jsonable_python(public, fallback=_plain)
        return dumped

    def copy(self, state: Any) -> Any:
        return _copied(state)

    @cached_property
    def shape(self) -> Shape:
        return Shape(fields={name: Shape(session=True) for name in CLASSES[self.name].session_state.split()})


@cache
def domain(name: str) -> Domain[Any]:
    """The domain of one of BFCL's classes."""
    api = CLASSES[name]
    try:
        module = importlib.import_module(f"bfcl_eval.eval_checker.multi_turn_eval.func_source_code.{api.module}")
    except ImportError as error:
        raise TurnsmithError(
            f"These tasks run on BFCL's own classes, and {error.name} is not installed. "
            "Run: pip install --no-deps bfcl-eval mpmath"
        ) from None
    made: Domain[Any] = _Class(name, getattr(module, name))
    for method, function in inspect.getmembers(made.state, inspect.isfunction):
        outward = method in api.outward.split()
        effect: Effect = "write" if outward or method in api.writes.split() else "read"
        if not method.startswith("_"):
            effect = "session" if method in api.sessions.split() else effect
            made.tools[method] = _Method(function, name, effect, (), (), False, outward, (), name=method)
            made.requests[method] = []
    return made


def documentation(name: str) -> list[dict[str, Any]]:
    """BFCL's descriptions of a class's methods."""
    path = files("bfcl_eval") / "data" / "multi_turn_func_doc" / f"{CLASSES[name].module}.json"
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def _copied(value: Any) -> Any:
    """Several times quicker than `deepcopy`. Only bytes that were pickled on this very line are unpickled."""
    return pickle.loads(pickle.dumps(value))


def _plain(value: Any) -> Any:
    """Directories and files as their contents, and mpmath's numbers as floats, and anything else as text."""
    if hasattr(value, "contents"):
        return value.contents
    if hasattr(value, "content"):
        return value.content
    return float(value) if isinstance(value, SupportsFloat) else str(value)
