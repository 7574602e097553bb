"""A workplace chat: contacts and direct messages."""

from turnsmith.api_codebase.messaging import phrasings
from turnsmith.api_codebase.messaging.tools import domain

__all__ = ["domain", "phrasings"]
