"""Where the values of an inferred request come from: the state, other states from the recipe, or a guess."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python

from turnsmith.core.draw import Draw
from turnsmith.core.kinds import Choice, Day, Drawer, Entity, Kind
from turnsmith.core.tool import Tool
from turnsmith.inference.finds import QUERIES, label_of
from turnsmith.inference.members import member, members
from turnsmith.inference.names import role_of, words
from turnsmith.inference.recipes import Recipes
from turnsmith.inference.survey import Survey, Table

STRAY = 0.1
"""How often a record is picked from outside the one just named, as it must be to move it there."""


def field_for(survey: Survey, tool: Tool, name: str) -> tuple[Table | None, str] | None:
    """The field that a parameter stands for, in a table or in the state itself."""
    subject = survey.subject(tool)
    label = label_of(subject) if subject and tool.effect == "read" and words(name)[-1] in QUERIES else None
    if subject and (own := subject.field_like(name) or label):
        return subject, own
    if own := next((own for own in members(survey.domain.state) if words(own) == words(name)), None):
        return None, own
    return next(((table, own) for table in survey.tables.values() if (own := table.field_like(name))), None)


def is_plausible(survey: Survey, recipes: Recipes, tool: Tool, name: str) -> bool:
    """Whether an optional parameter is worth mentioning, and a value for it would make sense."""
    kind, (table, own) = tool.parameters[name].kind, field_for(survey, tool, name) or (None, "")
    if kind not in survey.inferred:
        return isinstance(kind, Entity) or bool(kind and kind.draw)
    if tool.effect == "read" and survey.rows(tool) and table is not survey.subject(tool):
        return False  # a page size or a sort order is the caller's affair
    return kind in survey.sure or bool(own and recipes.own and kind and kind.draw)


def for_values(survey: Survey, recipes: Recipes, tool: Tool) -> dict[str, Drawer]:
    """A drawer for each parameter that stands for a field. A read wants what is there, and a write something new."""
    novel = survey.creates(tool) or role_of(words(tool.function.__name__)[0]) == "update"
    held = 1 if tool.effect != "write" else 0 if novel else 0.5
    return {
        name: partial(_draw, recipes, kind, *place, 0 if words(name)[0] == "new" else held)
        for name, parameter in tool.parameters.items()
        if (kind := parameter.kind) and kind in survey.inferred and (kind.draw or recipes.own)
        if (place := field_for(survey, tool, name))
        if (place[0].fields if place[0] else members(survey.domain.state))[place[1]].type
        == member(name, parameter.annotation, True).type
    }


def for_things(survey: Survey, tool: Tool) -> dict[str, Callable[[Draw[Any], Any], object]]:
    """A filter for each record that belongs to another of the tool's: a task is looked for in its own project."""
    tables = {name: table for name, p in tool.parameters.items() if (table := survey.table(p.kind))}
    owners = {
        name: {
            own: other
            for own, held in table.references.items()
            for other in tables
            if tables[other] is held is not table
        }
        for name, table in tables.items()
    }
    return {name: partial(_belongs, links) for name, links in owners.items() if links}


def _belongs(links: dict[str, str], c: Draw[Any], record: Any) -> bool:
    return (
        all(c.args[other] == getattr(record, own) for own, other in links.items() if other in c.args)
        or c.rng.random() < STRAY
    )


def _draw(recipes: Recipes, kind: Kind, table: Table | None, name: str, held: float, c: Draw[Any]) -> Any:
    if c.rng.random() < held:
        state = c.state
    elif recipes.own and not isinstance(kind, Day | Choice):
        state = c.rng.choice(recipes.others)
    else:
        return kind.draw(c) if kind.draw else None
    values = [getattr(record, name) for record in (table.entity.records(state) if table else [state])]
    values = [
        item for value in values for item in (value if isinstance(value, list) else [value]) if item not in (None, "")
    ]
    if not values:
        return kind.draw(c) if kind.draw and state is not c.state else None
    value = c.rng.choice(values)
    return value if isinstance(kind, Day) else to_jsonable_python(value)
