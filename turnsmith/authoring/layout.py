"""Dividing an API's resources among domains, and working out which records refer to which."""

from dataclasses import dataclass, field
from itertools import groupby

from turnsmith.authoring.resources import Resource
from turnsmith.inference.names import KEY_WORDS, singular, words

MOST_TOOLS = 40
"""In one domain. Every tool of a domain is offered in each of its tasks, and chat APIs take 128 at most."""


@dataclass(eq=False)
class Collection:
    """A list in a domain's state. Without jobs, it stands for something that paths name and no tool here manages."""

    noun: str
    resource: Resource
    references: dict[str, "Collection"] = field(default_factory=dict)
    """By field."""


def lay_out(resources: list[Resource]) -> list[list[Collection]]:
    """The collections of each domain. A resource stays with those nested under it for as long as they fit."""
    nouns: set[str] = set()
    collections = {r: Collection(_noun(r, nouns), r) for r in sorted(resources, key=lambda r: len(r.route))}
    groups: list[list[Collection]] = [[]]
    for _, members in groupby(resources, lambda resource: (*resource.route, "")[: (*resource.route, "").index("")]):
        family = list(members)
        for place, resource in enumerate(family):
            coming = sum(len(other.jobs) for other in ([resource] if place else family))
            if groups[-1] and sum(len(c.resource.jobs) for c in groups[-1]) + coming > MOST_TOOLS:
                groups.append([])
            groups[-1].append(collections[resource])
    return [_linked(group) for group in groups]


def _noun(resource: Resource, taken: set[str]) -> str:
    """The end of its path, with as much of what comes before as it takes to be distinct."""
    parts = [" ".join(word for word in part.split() if not word.isdigit()) for part in resource.route]
    parts = [part for part in parts if part] or ["record"]
    noun = parts.pop()
    while noun in taken:
        parts = [part for part in parts if part not in noun]
        spare = f"other {len(taken)}" if noun.startswith("other " * 3) else "other"  # or each is longer than the last
        noun = f"{parts.pop() if parts else spare} {noun}"
    taken.add(noun)
    return noun


def _linked(group: list[Collection]) -> list[Collection]:
    by_route, by_noun = {c.resource.route: c for c in group}, {c.noun: c for c in group}
    bare: dict[str, Collection] = {}
    for collection in group:
        resource = collection.resource
        places = [place for place, part in enumerate(resource.route) if not part]
        for place, (name, schema) in zip(places, resource.scope.items(), strict=True):
            if schema.get("enum"):
                continue
            parent = by_route.get(resource.route[:place])
            if parent is None:
                noun = _referent(name) or " ".join(words(name))
                noun = f"parent {noun}" if noun in by_noun else noun
                stand_in = Collection(noun, Resource((), numbered=schema.get("type") == "integer"))
                parent = bare.setdefault(noun, stand_in)
            collection.references[name] = parent
        for name, own in resource.fields.items():
            other = by_noun.get(_referent(name))
            types = {schema.get("type") for schema in own.schemas}
            if other and other is not collection and types == {"integer" if other.resource.numbered else "string"}:
                collection.references[name] = other
                own.required = own.required and not _leads_to(other, collection)
    return [*bare.values(), *group]


def _referent(name: str) -> str:
    """The noun in `pet_id` or `petId`."""
    *noun, last = words(name)
    return " ".join([*noun[:-1], singular(noun[-1])]) if noun and last in KEY_WORDS | {"name", "slug"} else ""


def _leads_to(start: Collection, goal: Collection) -> bool:
    """If each of two records had to refer to the other, neither could be made first."""
    reached, waiting = {start}, [start]
    while waiting:
        new = set(waiting.pop().references.values()) - reached
        reached |= new
        waiting += new
    return goal in reached or start.resource.route[: len(goal.resource.route) + 1] == (*goal.resource.route, "")
