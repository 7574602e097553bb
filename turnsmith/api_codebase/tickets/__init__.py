"""A support desk: the tickets that one user has opened."""

from turnsmith.api_codebase.tickets import phrasings
from turnsmith.api_codebase.tickets.tools import domain

__all__ = ["domain", "phrasings"]
