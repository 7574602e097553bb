"""A travel account: flights, bookings, insurance, cards and a budget."""

from turnsmith.api_codebase.travel import phrasings
from turnsmith.api_codebase.travel.tools import domain

__all__ = ["domain", "phrasings"]
