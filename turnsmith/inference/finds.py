"""The ways of describing a record that a domain's own read tools can resolve."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from turnsmith.core.draw import Draw
from turnsmith.core.grammar import stems
from turnsmith.core.kinds import Day, Entity, Find, Text
from turnsmith.core.tool import Tool
from turnsmith.inference import guesses
from turnsmith.inference.names import KEY_WORDS, PEOPLE, spoken, vocabulary, words
from turnsmith.inference.recipes import Recipes
from turnsmith.inference.survey import Survey, Table

QUERIES = vocabulary("query q keyword search term text")
MOST_TRAITS = 3


def label_of(table: Table) -> str | None:
    """The field by which people know a record."""
    texts = [
        name
        for name, own in table.fields.items()
        if own.type is str and not own.is_list and name != table.entity.key and name not in table.references
    ]
    best = [("name",), ("title",), (*words(table.noun), "name"), ("display", "name"), ("full", "name"), ("subject",)]
    best += [("label",), ("username",), ("email",), ("last", "name")]
    ranked = [name for form in best for name in texts if words(name) == form]
    return next(iter(ranked or [name for name in texts if guesses.head(table.fields[name]) in guesses.TITLES]), None)


def traits_of(recipes: Recipes, table: Table) -> list[str]:
    """The other fields that hold one short value in every record, the most telling first."""
    traits = []
    for name, own in table.fields.items():
        kind = table.kind(name)
        filled = own.required or recipes.own or kind in recipes.survey.sure
        short = not (own.is_list or own.is_record or own.type is bool or guesses.head(own) in guesses.PROSE)
        secret = guesses.head(own) in ("password", "secret", "token") or own.format == "date-time"
        named = guesses.exact_text(own, table.noun) or guesses.free_text(own)
        varied = own.type is not str or recipes.own or named or own.examples[1:]
        if kind and kind.draw and filled and short and varied and not secret and not isinstance(kind, Entity):
            traits.append(name)
    traits = [name for name in traits if name != label_of(table) and words(name)[-1] != "at"]
    return sorted(traits, key=lambda name: table.fields[name].type in (int, float) and not table.fields[name].options)


def add_finds(survey: Survey, recipes: Recipes) -> None:
    """Give each entity that declares none the lookups that its records allow, and the words to ask for it."""
    for table in survey.tables.values():
        entity = table.entity
        if not entity.question:
            entity.question = f"Which {table.noun} [do you mean|should I use|is it]?"
            entity.called = [*stems(table.noun), table.noun, *["who"] * (words(table.noun)[-1] in PEOPLE)]
        if not entity.found:
            tools = [tool for tool in survey.domain.tools.values() if survey.rows(tool, table)]
            traits = traits_of(recipes, table)[:MOST_TRAITS]
            entity.found = [f for tool in tools if tool.effect == "read" for f in _finds(survey, table, tool, traits)]
            entity.in_passing = False  # an inferred reply does not name them
            entity.aliases = entity.aliases or [*filter(None, [label_of(table)])]


def feeds_of(table: Table, tool: Tool) -> dict[str, str]:
    """The field that each parameter of a read narrows its result by."""
    fields = {n: table.field_like(n) or (label_of(table) if words(n)[-1] in QUERIES else None) for n in tool.parameters}
    return {name: own for name, own in fields.items() if own and not tool.parameters[name].is_list}


def required(tool: Tool) -> list[str]:
    """The parameters that have no default."""
    return [name for name, parameter in tool.parameters.items() if parameter.required]


def _finds(survey: Survey, table: Table, tool: Tool, traits: list[str]) -> Iterator[Find]:
    label, (_, path, many) = label_of(table), survey.rows(tool, table) or (table, "", False)
    shape = tool.returns.fields[path] if path else tool.returns
    shown = (shape.item or shape).fields
    feeds = feeds_of(table, tool)
    within = {name: table.references[own] for name, own in feeds.items() if own in table.references}
    asked = [feeds.get(name) for name in required(tool) if name not in within]
    if None in asked or table.entity.key in asked or not (many or asked):
        return

    def find(text: str, **options: Any) -> Find:
        return Find(tool.name, text, args=feeds, **options)

    say = partial(_described, table, label)
    if asked:
        yield find(say([name for name in asked if name]))
        return
    traits = [name for name in traits if name in shown]
    if label in shown:
        yield from [find(say([label]))] * 3
        yield find(f"the {table.noun} {_called(table, label)}", listed=True)
    for name in traits:
        if table.fields[name].type is not float or not label:  # nobody picks out an account by its exact balance
            yield find(say([name]))
        if isinstance(table.kind(name), Day):
            yield find(f"the {table.noun} with the earliest {spoken(name)}", lowest=name)
        elif table.fields[name].type in (int, float) and words(name)[-1] not in KEY_WORDS:
            yield find(f"the {table.noun} with the highest {spoken(name)}", highest=name)
    if traits[1:] and table.fields[traits[1]].type is not float:
        yield find(say(traits[:2]))
    for name, other in within.items() if len(set(required(tool)) & set(within)) < 2 else ():
        if name in required(tool) or not required(tool):
            link = f"for {{{feeds[name]}}}"
            for own in ([], *([name] for name in [label, *traits[:1]] if name in shown)):
                yield find(f"{say(own)} {link}", when=partial(_unsaid, other))


def _unsaid(table: Table, c: Draw[Any]) -> bool:
    """Whether the request has named no such record yet, so that a description would not say it twice."""
    return not any(isinstance(record, table.model) for record in c.records.values())


def _called(table: Table, name: str) -> str:
    if words(name)[-1] not in ("name", "title", "subject", "label") or words(name)[0] == "last":
        return f"with the {spoken(name)} {{{name}}}"
    return f"[called|{'titled' if words(name)[-1] == 'title' else 'named'}] {{{name}}}"


def _described(table: Table, label: str | None, names: list[str]) -> str:
    if names == [label] and label:
        if not isinstance(table.kind(label), Text) and words(label)[-1] == "name" and words(label)[0] != "last":
            return f"[{{{label}}}|{{{label}}}|the {table.noun} named {{{label}}}]"
        return (
            f"the {table.noun} [{{{label}}}|{_called(table, label)}]"
            if words(label)[-1] in guesses.TITLES
            else f"the {table.noun} {_called(table, label)}"
        )
    clauses = " and ".join(f"whose {spoken(name)} is {{{name}}}" for name in names)
    if len(names) == 1 and not isinstance(table.kind(names[0]), Day):
        clauses = f"[{clauses}|with the {spoken(names[0])} {{{names[0]}}}]"
    return f"the {table.noun} {clauses}".strip()
