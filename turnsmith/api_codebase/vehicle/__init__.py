"""A connected car: its controls, fuel, tires, navigation and trip log."""

from turnsmith.api_codebase.vehicle import phrasings
from turnsmith.api_codebase.vehicle.tools import domain

__all__ = ["domain", "phrasings"]
