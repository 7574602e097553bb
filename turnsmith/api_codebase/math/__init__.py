"""A calculator: arithmetic, statistics and unit conversions."""

from turnsmith.api_codebase.math import phrasings
from turnsmith.api_codebase.math.tools import domain

__all__ = ["domain", "phrasings"]
