"""A brokerage account: quotes, orders, a watchlist and cash."""

from turnsmith.api_codebase.trading import phrasings
from turnsmith.api_codebase.trading.tools import domain

__all__ = ["domain", "phrasings"]
