"""The categories of task, each a variation on the base plan."""

from turnsmith.generators.categories import (
    composite,
    dual_control,
    long_context,
    missing_functions,
    missing_params,
    policy,
    single_turn,
)
from turnsmith.generators.categories.base import BASE, Category, Stage

CATEGORIES: dict[str, Category] = {
    "base": BASE,
    "missing_params": missing_params.CATEGORY,
    "missing_functions": missing_functions.CATEGORY,
    "long_context": long_context.CATEGORY,
    "composite": composite.CATEGORY,
    "single_turn": single_turn.CATEGORY,
    "policy": policy.CATEGORY,
    "dual_control": dual_control.CATEGORY,
}
DEFAULT_MIX = tuple(name for name in CATEGORIES if name != "single_turn")
"""Of these, a run has those that some chosen domain can lead."""

__all__ = ["CATEGORIES", "DEFAULT_MIX", "Category", "Stage"]
