"""A calculator keeps nothing between calls."""

from turnsmith.kit import Scene, State


class Calculator(State):
    """Only the date."""


def recipe(c: Scene) -> Calculator:
    return Calculator(today=c.today)
