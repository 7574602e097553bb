"""Finding the entities in a domain's state, and giving each field and parameter a kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from turnsmith.core.domain import Domain
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.kinds import Entity, Kind, Money
from turnsmith.core.shape import Shape, shape_of
from turnsmith.core.state import State
from turnsmith.core.tool import Tool
from turnsmith.inference.guesses import MONEY
from turnsmith.inference.members import Member, member, members
from turnsmith.inference.names import KEY_WORDS, ROLES, singular, spoken, vocabulary, words
from turnsmith.inference.values import Value, value_of

_RANGE = re.compile(r"\b(?:from|between) \$?(-?\d[\d,]*(?:\.\d+)?) (?:to|and) \$?(-?\d[\d,]*(?:\.\d+)?)", re.IGNORECASE)
_NATURAL_KEYS = vocabulary("name username slug email title tag plate symbol")


@dataclass(eq=False)
class Table:
    """A list or a dict in the state whose records have a key."""

    name: str
    model: type[BaseModel]
    entity: Entity
    references: dict[str, "Table"] = field(default_factory=dict)

    @property
    def noun(self) -> str:
        """What one record is called."""
        return self.entity.name

    @property
    def fields(self) -> dict[str, Member]:
        """The fields of its records."""
        return members(self.model)

    @property
    def bare(self) -> bool:
        """Whether a record is no more than a key, as the account in an address is."""
        return len(self.fields) == 1 + len(self.references)

    def kind(self, name: str) -> Kind | None:
        """The kind of a field."""
        return shape_of(self.model).at(name).kind

    def field_like(self, name: str) -> str | None:
        """The field that a parameter of this name stands for: `title` for `new_title` or `book_title`."""
        said, noun = words(name), words(self.noun)
        forms = [said, said[1:] if said[0] in ("new", "min", "max") else (), noun + said]
        forms.append(said[len(noun) :] if said[: len(noun)] == noun else ())
        return next((own for form in forms for own in self.fields if words(own) == form), None)


class Survey:
    """What is known of a domain once its kinds have been filled in."""

    def __init__(self, domain: Domain[Any]) -> None:
        if not (isinstance(domain.state, type) and issubclass(domain.state, State)):
            raise TurnsmithError(f"The state of domain {domain.name!r} must be a subclass of turnsmith.kit.State.")
        self.domain = domain
        self.sure: set[Kind] = set()
        """The inferred kinds whose draws suit their fields."""
        self.inferred: set[Kind] = set()
        self._values: dict[tuple[Member, str], Value] = {}
        self.tables = {table.entity: table for table in self._tables()}
        for table in self.tables.values():
            self._mark_fields(table.model, table)
        self._mark_fields(domain.state, None)
        for tool in domain.tools.values():
            self._mark_tool(tool)

    def table(self, kind: Kind | None) -> Table | None:
        """The table whose keys are of a kind."""
        return self.tables.get(kind) if isinstance(kind, Entity) else None

    def rows(self, tool: Tool, wanted: Table | None = None) -> tuple[Table, str, bool] | None:
        """The table whose records a tool returns, the field that holds them, and whether there are several."""
        for path, shape in (("", tool.returns), *tool.returns.fields.items()):
            fields = (shape.item or shape).fields
            for table in [wanted] if wanted else self.tables.values():
                keyed = next(iter(fields), "") == table.entity.key and fields[table.entity.key].kind is table.entity
                # A result that only mentions a record, and then lists others, is about the others.
                lists = not shape.item and any(inner.item and inner.item.fields for inner in fields.values())
                if fields is shape_of(table.model).fields or (keyed and not lists):
                    return table, path, shape.item is not None
        return None

    def subject(self, tool: Tool) -> Table | None:
        """The table that a tool is about: the first that its name mentions, or the one it returns or last takes."""
        said = " ".join(map(singular, words(tool.function.__name__)))
        named = [(at, -len(t.noun), t) for t in self.tables.values() if (at := f" {said} ".find(_key_of(t.noun))) >= 0]
        taken = [table for p in tool.parameters.values() if (table := self.table(p.kind))]
        returned = self.rows(tool)
        found = [*(t for *_, t in sorted(named, key=lambda entry: entry[:2])), *(returned or ())[:1], *taken[::-1]]
        return found[0] if found else None

    def creates(self, tool: Tool) -> Table | None:
        """The table to which a tool adds a record, as its declaration or its name says."""
        table, _, many = self.rows(tool) or (self.subject(tool), "", False)
        if table is None or many or tool.effect != "write":
            return None
        takes = any(p.kind is table.entity for p in tool.parameters.values())
        return table if tool.creates or (not takes and words(tool.function.__name__)[0] in ROLES["create"]) else None

    def value(self, own: Member, owner: str) -> Kind:
        """The kind of a value. A parameter and a field that are alike share one."""
        key = replace(own, name="_".join(own.words), required=True), owner
        if key not in self._values:
            self._values[key] = made = value_of(own, owner)
            self.inferred.add(made.kind)
            self.sure.update([made.kind] if made.sure else [])
        return self._values[key].kind

    def _makes(self, tool: Tool, table: Table | None) -> bool:
        """Whether a tool's name is no more than "add a book", as against "add a book to a shelf"."""
        return table is not None and (tool.creates or words(tool.function.__name__)[1:] == words(table.noun))

    def _tables(self) -> Iterator[Table]:
        held = {name: model for name, own in members(self.domain.state).items() if (model := records_in(own))}
        nouns = [words(model.__name__) for model in held.values()]
        for name, model in held.items():
            shape, noun = shape_of(model), spoken(model.__name__)
            if shape.key and isinstance(entity := shape.fields[shape.key].kind, Entity):
                yield Table(name, model, entity)
            elif list(held.values()).count(model) == 1 and (key := _key(model, nouns)) and not shape.fields[key].kind:
                last, holder = words(key)[-1], attrgetter(name)
                say = f"{noun} {{}}" if last in KEY_WORDS else f'the {noun} "{{}}"'
                entity = Entity(noun, f"The {noun}'s {spoken(last)}.", key=key, say=say, records=holder)
                if not members(self.domain.state)[name].is_list:
                    entity.records = lambda state, holder=holder: holder(state).values()  # type: ignore[misc]
                entity.known = entity.known if last in KEY_WORDS else 0.6
                shape.fields[key] = Shape(kind=entity)
                yield Table(name, model, entity)

    def _referred(self, own: Member, subject: Table | None) -> Table | None:
        """The table whose key a name stands for: `book_id`, `from_account_id`, or `id` in a tool about books."""
        said = tuple(map(singular, own.words))
        for table in sorted(self.tables.values(), key=lambda table: -len(table.noun)):
            key, noun = words(table.entity.key), words(table.noun)
            telling = key[1:] or key[0] in ("sku", "isbn", "username")
            alone = sum(words(entity.key) == key for entity in self.tables) == 1
            names = [(*noun, key[-1]), noun, *([key] if telling and alone else [])]
            fits = any(said[-len(name) :] == name for name in names) or (table is subject and said == key)
            if fits and own.type is table.fields[table.entity.key].type and (said != noun or key[-1] not in KEY_WORDS):
                return table
        return None

    def _mark_fields(self, model: type[BaseModel], table: Table | None) -> None:
        shapes = shape_of(model).fields
        for name, own in members(model).items():
            if not (shapes[name].element.kind or own.is_record or records_in(own)) and (table or name != "today"):
                other = self._referred(own, None) if table else None
                kind = other.entity if other else self.value(own, table.noun if table else "")
                shapes[name] = _with_kind(shapes[name], kind)
            if table and name != table.entity.key and (other := self.table(shapes[name].element.kind)):
                table.references[name] = other

    def _mark_tool(self, tool: Tool) -> None:
        subject, makes = self.subject(tool), self.creates(tool)
        for name, parameter in tool.parameters.items():
            if parameter.kind is None:
                own = member(name, parameter.annotation, parameter.required)
                other = self._referred(own, subject)
                own = replace(own, limits=own.limits or _stated_limits(tool, own, subject))
                # The key of what is being made, and a new name for what has one, refer to nothing yet.
                fresh = own.words[0] == "new" or (other is makes and self._makes(tool, other))
                fresh = fresh and other is subject
                kind = other.entity if other and not fresh else self.value(own, subject.noun if subject else "")
                requests = self.domain.requests[tool.name]
                if not any(name in request.kinds for request in requests):
                    tool.parameters[name] = replace(parameter, kind=kind)
                for request in requests:
                    request.kinds = (
                        {name: kind, **request.kinds} if tool.parameters[name].kind is None else request.kinds
                    )
        for shape in (tool.returns, *tool.returns.fields.values()):
            fields = (shape.item or shape).fields
            for name, inner in fields.items():
                table = next((t for t in self.tables.values() if words(name) == (*words(t.noun), "id")), None)
                if table and not inner.element.kind and not inner.fields:
                    fields[name] = _with_kind(inner, table.entity)
        if get_type_hints(tool.function).get("return") is float and words(tool.function.__name__)[-1] in MONEY:
            tool.returns = Shape(kind=Money("amount"))
        tool.returned_kinds = tool.returns.kinds()


def records_in(own: Member) -> type[BaseModel] | None:
    """The model of a list's items or a dict's values."""
    model = get_args(own.type)[-1] if get_origin(own.type) is dict else own.type if own.is_list else None
    return model if isinstance(model, type) and issubclass(model, BaseModel) else None


def _key(model: type[BaseModel], nouns: list[tuple[str, ...]]) -> str | None:
    """`id` or `book_id` in a Book, or else a first field such as `sku` that is not the key of something else."""
    noun, fields = words(model.__name__), {n: f for n, f in members(model).items() if f.type in (int, str)}
    usable = [name for name, own in fields.items() if not own.is_list]
    if own := next((name for name in usable if words(name) in (("id",), (*noun, "id"))), None):
        return own
    first = next(iter(members(model)), "")
    foreign = any(words(first)[-len(other) - 1 : -1] == other for other in nouns if other != noun)
    return first if first in usable and not foreign and words(first)[-1] in KEY_WORDS | _NATURAL_KEYS else None


def _stated_limits(tool: Tool, own: Member, subject: Table | None) -> tuple[tuple[str, Any], ...]:
    """The range of a number, from words such as "from 1 to 100" in the docstring or else from its field."""
    if own.type not in (int, float):
        return ()
    numbers = [p for p in tool.parameters.values() if words(p.name)[-1] not in KEY_WORDS]
    alone = sum(member(p.name, p.annotation, True).type in (int, float) for p in numbers) == 1
    about = tool.described.get(tool.parameters[own.name].keyword, "")
    if found := _RANGE.search(about) or (alone and _RANGE.search(tool.summary)):
        return ("ge", float(found[1].replace(",", ""))), ("le", float(found[2].replace(",", "")))
    held = subject and subject.field_like(own.name)
    return subject.fields[held].limits if subject and held and subject.fields[held].type is own.type else ()


def _key_of(noun: str) -> str:
    return f" {' '.join(map(singular, words(noun)))} "


def _with_kind(shape: Shape, kind: Kind) -> Shape:
    return (
        replace(shape, item=replace(shape.item, kind=kind))
        if shape.is_list and shape.item
        else replace(shape, kind=kind)
    )
