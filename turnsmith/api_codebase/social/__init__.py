"""A public social feed: posts, comments and follows."""

from turnsmith.api_codebase.social import phrasings
from turnsmith.api_codebase.social.tools import domain

__all__ = ["domain", "phrasings"]
