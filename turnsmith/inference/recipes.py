"""Making up the records of a domain that has no recipe."""

from collections.abc import Callable
from datetime import date
from functools import cache, cached_property
from random import Random
from typing import Any, get_origin

from pydantic import BaseModel

from turnsmith.core.draw import Draw, Scene
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.kinds import Kind
from turnsmith.core.shape import shape_of
from turnsmith.core.tables import code_prefix
from turnsmith.core.task import Persona
from turnsmith.inference.members import Member, members
from turnsmith.inference.names import KEY_WORDS, words
from turnsmith.inference.survey import Survey, Table, records_in

SAMPLES = 40


@cache
def _faker() -> Any:
    from faker import Factory

    return Factory.create("en_US", use_weighting=False)


def example_scene(seed: int) -> Scene:
    """A scene outside any task."""
    rng = _faker().random = Random(f"example/{seed}")
    return Scene(
        rng, _faker(), date(2027, 3, 9), Persona(name="Robin Ashdown", age=40, occupation="editor", style="terse")
    )


class Recipes:
    """The records of one domain: from its own recipe if it has one."""

    def __init__(self, survey: Survey, own: Callable[[Scene], Any] | None) -> None:
        self.survey, self.own = survey, own

    @cached_property
    def others(self) -> list[Any]:
        """Other states from the domain's own recipe, whose values are the best guide to plausible new ones."""
        scenes = map(example_scene, range(SAMPLES))
        return list(map(self.own, scenes)) if self.own else []

    def state(self, scene: Scene) -> Any:
        """A state in which each table has a few records, and each reference leads to one."""
        model, made = self.survey.domain.state, dict[Table, list[Any]]()
        for table in self._order:
            made[table] = []
            for _ in range(scene.rng.randint(*((1, 2) if table.bare else (4, 6) if table.references else (3, 5)))):
                if (links := self.links(scene, table, made)) is None:
                    break
                fields = self.fields(scene, table.model, links)
                if self.rekey(scene, table, fields, {getattr(record, table.entity.key) for record in made[table]}):
                    made[table].append(table.model.model_validate(fields, by_name=True))
        held: dict[str, Any] = {
            table.name: rows if members(model)[table.name].is_list else {getattr(r, table.entity.key): r for r in rows}
            for table, rows in made.items()
        }
        return model.model_validate(self.fields(scene, model, held | {"today": scene.today}, every=False))

    @cached_property
    def _order(self) -> list[Table]:
        """Each table after those that it must refer to."""
        order: list[Table] = []
        waiting = list(self.survey.tables.values())
        while waiting:
            table = min(
                waiting,
                key=lambda t: sum(
                    9 * t.fields[n].required + 1 for n, o in t.references.items() if o not in (*order, t)
                ),
            )
            order.append(table)
            waiting.remove(table)
        return order

    def links(self, scene: Scene, table: Table, made: dict[Table, list[Any]]) -> dict[str, Any] | None:
        """A record's references, or None if there is nothing for one to lead to.

        A comment on a task of some project is in that same project.
        """
        links: dict[str, Any] = {}
        for name, other in reversed(table.references.items()):
            if name not in links and made.get(other) and (other is not table or table.fields[name].required):
                parent = scene.rng.choice(made[other])
                key = getattr(parent, other.entity.key)
                links[name] = [key] if table.fields[name].is_list else key
                above = {held: getattr(parent, own) for own, held in other.references.items()}
                shared = {n: above[held] for n, held in table.references.items() if type(above.get(held)) in (int, str)}
                links = {n: value for n, value in shared.items() if not table.fields[n].is_list} | links
        return links if all(name in links for name in table.references if table.fields[name].required) else None

    def rekey(self, scene: Scene, table: Table, fields: dict[str, Any], taken: set[Any]) -> bool:
        """Give a record a key that is not taken, if one comes up soon."""
        own = table.fields[table.entity.key]
        for _ in range(5):
            number = scene.rng.randint(1000, 9999 + 20 * len(taken))
            key: Any = number if own.type is int else f"{code_prefix(table.model)}{number}"
            if own.type is str and words(own.name)[-1] not in KEY_WORDS:
                key = self._drawn(Draw.within(scene, None, [], {}), own, self.survey.value(own, table.noun))
            if key is not None and key not in taken:
                fields[own.name] = key
                return True
        return False

    def fields(self, scene: Scene, model: type[BaseModel], given: dict[str, Any], every: bool = True) -> dict[str, Any]:
        """Values for the required fields of a record and, with `every`, for the others that can be guessed well."""
        draw, shape = Draw.within(scene, None, [], given), shape_of(model)
        for name, own in members(model).items():
            kind = shape.at(name).kind
            if name in given or (
                (table := self.survey.table(kind)) and table.model is model and table.entity.key == name
            ):
                continue
            if not own.required and not (
                every and kind and (kind in self.survey.sure or kind not in self.survey.inferred)
            ):
                continue
            if own.is_record and not own.is_list:
                draw.args[name] = self.fields(scene, own.type, {})
            elif (value := self._drawn(draw, own, kind or self.survey.value(own, ""))) is not None:
                draw.args[name] = value
            elif own.required and (own.is_list or records_in(own) or get_origin(own.type) is dict):
                draw.args[name] = [] if own.is_list else {}
            elif own.required:
                place = f"{model.__name__}.{name}"
                raise TurnsmithError(f"No value can be made up for {place}. Give it a default, or write a recipe.")
        return draw.args

    def _drawn(self, draw: Draw[Any], own: Member, kind: Kind) -> Any:
        value = kind.draw(draw) if kind.draw and (kind in self.survey.inferred or not kind.found) else None
        return [value] if own.is_list and value is not None and not isinstance(value, list) else value
