"""Growing one table of a domain, for long-context tasks."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import Any

from turnsmith.core.domain import Haystack
from turnsmith.core.draw import Scene
from turnsmith.inference.finds import MOST_TRAITS, feeds_of, label_of, required, traits_of
from turnsmith.inference.recipes import Recipes
from turnsmith.inference.survey import Table


def haystack_for(recipes: Recipes) -> Haystack | None:
    """The plainest listing in which a record is picked out by a field that the tool cannot filter by."""
    survey, options = recipes.survey, []
    for tool, table in product(survey.domain.tools.values(), survey.tables.values()):
        _, path, many = survey.rows(tool, table) or (None, "", False)
        if not (many and any(find.tool == tool.name for find in table.entity.found)):
            continue
        shape, feeds = tool.returns.fields[path] if path else tool.returns, feeds_of(table, tool)
        telling = filter(None, [label_of(table), *traits_of(recipes, table)[:MOST_TRAITS]])
        mark = next((n for n in telling if n in (shape.item or shape).fields and n not in feeds.values()), None)
        scope = {name: feeds.get(name, "") for name in required(tool)}
        taken = any(p.kind is table.entity for t in survey.domain.tools.values() for p in t.parameters.values())
        if mark and taken and all(own in table.references for own in scope.values()):
            options.append(
                ((len(scope), mark != label_of(table), len(feeds)), tool.name, _Hay(recipes, table, scope, mark))
            )
    if not options:
        return None
    _, name, hay = min(options, key=lambda option: option[0])
    return Haystack(name, hay.grow, hay.findable)


@dataclass(frozen=True)
class _Hay:
    recipes: Recipes
    table: Table
    scope: dict[str, str]
    """The field behind each parameter that the listing requires."""
    mark: str
    """The field that tells a record from the rest."""

    def findable(self, state: Any) -> set[Any]:
        return {getattr(record, self.table.entity.key) for record in self._unlike(state)}

    def grow(self, scene: Scene, state: Any, count: int) -> dict[str, Any]:
        table, recipes, place = self.table, self.recipes, self._place(state)
        made = {other: list(other.entity.records(state)) for other in table.references.values()}
        taken, holder = set(table.entity.index(state)), getattr(state, table.name)
        labelled = self.mark == label_of(table)
        # Each label is made distinct. Any other field has few values, so just one of them is kept rare.
        rare = {getattr(r, self.mark) for r in (table.entity.records(state) if labelled else self._unlike(state)[:1])}
        wanted, spare = len(taken) + count, list[Any]()
        for _ in range(4 * count):
            spare = spare or (list(table.entity.records(recipes.own(scene))) if recipes.own else [])
            if (links := recipes.links(scene, table, made)) is None:
                break
            links |= place
            fields = dict(spare.pop()) | links if spare else recipes.fields(scene, table.model, links)
            if labelled and fields.get(self.mark) in rare:
                fields[self.mark] = f"{fields[self.mark]} {len(taken)}"
            if fields.get(self.mark) in rare or not recipes.rekey(scene, table, fields, taken):
                continue
            record = table.model.model_validate(fields, by_name=True)
            taken.add(fields[table.entity.key])
            rare.update([fields.get(self.mark)] if labelled else [])
            if isinstance(holder, list):
                holder.insert(scene.rng.randint(0, len(holder)), record)
            else:
                holder[fields[table.entity.key]] = record
            if len(taken) == wanted:
                break
        return {name: place.get(own) for name, own in self.scope.items()}

    def _place(self, state: Any) -> dict[str, Any]:
        """Where the listing looks: the same place however often the table has grown."""
        places = ({own: getattr(r, own) for own in self.scope.values()} for r in self.table.entity.records(state))
        return min(places, key=str, default={})

    def _unlike(self, state: Any) -> list[Any]:
        """The listed records whose mark no other has."""
        place = self._place(state)
        listed = [r for r in self.table.entity.records(state) if all(getattr(r, n) == v for n, v in place.items())]
        counts = Counter(getattr(record, self.mark) for record in listed)
        return [record for record in listed if counts[getattr(record, self.mark)] == 1]
