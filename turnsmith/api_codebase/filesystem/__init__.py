"""A home folder: finding, reading, editing and organizing files."""

from turnsmith.api_codebase.filesystem import phrasings
from turnsmith.api_codebase.filesystem.tools import domain

__all__ = ["domain", "phrasings"]
