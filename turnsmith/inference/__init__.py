"""Filling in what a user's domain leaves out, from its names, types and docstrings. What it declares is kept."""

from functools import cache
from typing import Any, TypeVar

from turnsmith.core.domain import Domain, no_recipe
from turnsmith.core.state import State
from turnsmith.inference.finds import add_finds
from turnsmith.inference.haystacks import haystack_for
from turnsmith.inference.recipes import Recipes, example_scene
from turnsmith.inference.requests import add_requests
from turnsmith.inference.survey import Survey

S = TypeVar("S", bound=State)


@cache
def complete(domain: Domain[Any]) -> Domain[Any]:
    """Give a domain the kinds, recipe, lookups, haystack and requests that it lacks."""
    survey = Survey(domain)
    recipes = Recipes(survey, None if domain.recipe is no_recipe else domain.recipe)
    domain.recipe = recipes.own or recipes.state
    add_finds(survey, recipes)
    domain.haystack = domain.haystack or haystack_for(recipes)
    if not domain.faults:  # there, what the customer wants is an intent
        add_requests(survey, recipes)
    return domain


def example(domain: Domain[S], seed: int = 0) -> S:
    """A starting state, for a domain's own tests."""
    state: S = complete(domain).recipe(example_scene(seed))
    return state
