"""Everything that the author of a domain imports. See `docs/domains.md`."""

from turnsmith.core.domain import Domain, Haystack
from turnsmith.core.draw import Draw, Scene
from turnsmith.core.errors import Refusal
from turnsmith.core.faults import Fault, Intent
from turnsmith.core.kinds import Choice, Day, Entity, Find, Kind, Money, Shared, Text
from turnsmith.core.policy import Rule
from turnsmith.core.request import Fallback, If, Request, before
from turnsmith.core.shape import Ordered, Session
from turnsmith.core.shared import AMOUNT, FAHRENHEIT, GALLONS, MILES, REFERENCE, SERIES
from turnsmith.core.spelling import bare_day, dollars, grouped
from turnsmith.core.state import Record, State, new_code, new_number
from turnsmith.core.tables import insert, one, remove, unsupported, update, where
from turnsmith.core.tool import Condition
from turnsmith.inference import example

__all__ = [
    "AMOUNT",
    "FAHRENHEIT",
    "GALLONS",
    "MILES",
    "REFERENCE",
    "SERIES",
    "Choice",
    "Condition",
    "Day",
    "Domain",
    "Draw",
    "Entity",
    "Fallback",
    "Fault",
    "Find",
    "Haystack",
    "If",
    "Intent",
    "Kind",
    "Money",
    "Ordered",
    "Record",
    "Refusal",
    "Request",
    "Rule",
    "Scene",
    "Session",
    "Shared",
    "State",
    "Text",
    "bare_day",
    "before",
    "dollars",
    "example",
    "grouped",
    "insert",
    "new_code",
    "new_number",
    "one",
    "remove",
    "unsupported",
    "update",
    "where",
]  # fmt: skip
