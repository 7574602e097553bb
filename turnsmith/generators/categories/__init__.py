"""The categories of task, each a variation on the base plan."""

from turnsmith.generators.categories import composite, long_context, missing_functions, missing_params, single_turn
from turnsmith.generators.categories.base import BASE, Category, Stage

CATEGORIES: dict[str, Category] = {
    "base": BASE,
    "missing_params": missing_params.CATEGORY,
    "missing_functions": missing_functions.CATEGORY,
    "long_context": long_context.CATEGORY,
    "composite": composite.CATEGORY,
    "single_turn": single_turn.CATEGORY,
}
DEFAULT_MIX = ("base", "missing_params", "missing_functions", "long_context", "composite")

__all__ = ["CATEGORIES", "DEFAULT_MIX", "Category", "Stage"]
