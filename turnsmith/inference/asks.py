"""Templates for what a user says to have a tool used."""

import re
from collections.abc import Container, Iterator
from functools import partial

from turnsmith.core.grammar import SLOT
from turnsmith.core.kinds import Choice, Day, Entity
from turnsmith.inference.actions import action_of
from turnsmith.inference.finds import label_of
from turnsmith.inference.names import PEOPLE, adjective, article, plural, singular, spoken, words
from turnsmith.inference.usage import Usage


def asks(use: Usage, missing: str = "") -> str:
    """Lines for each set of options. With `missing`, they leave that parameter out."""
    lines = [line for options in use.options for line in _lines(use, options, missing)]
    if missing in use.things:
        noun = use.things[missing].noun
        lines = [line.replace(f"{{{missing}}}", f"[{article(noun)}|one of the {plural(noun)}]") for line in lines]
    return "\n".join(lines)


def questions(use: Usage, field: str) -> str:
    """Ways of asking for one field of a record."""
    label, thing = spoken(field), f"{{{use.own}}}{details(use, [], [use.own])}"
    lines = [f"the {label} [of|for] {thing}", f"[look up|check] the {label} of {thing}"]
    return "\n".join([*lines, f"What's the {label} of {thing}?", *[f"What's its {label}?"] * use.can_be_it])


def details(use: Usage, options: list[str], skip: Container[str] = (), missing: str = "") -> str:
    """Words for the parameters that an action has no slot for."""
    names = [n for n in (*use.required, *options) if n not in skip and (n != missing or n in use.things)]
    short = {name: phrase for name in names if (phrase := _short(use, name))}
    things = [name for name in short if name in use.things]
    order = [*(name for name in short if name not in things), *(reversed(things) if use.role else things)]
    rest = [name for name in names if name not in short]
    return "".join(f" {short[name]}" for name in order) + (f"{',' * bool(things)} with {with_(use, rest)}" * bool(rest))


def with_(use: Usage, names: list[str]) -> str:
    """Values with their labels, as they follow "with"."""
    items = []
    for name in names:
        label, slot, kind, own = _label(use, name), f"{{{name}}}", use.tool.parameters[name].kind, use.member(name)
        if isinstance(kind, Day | Entity):
            items.append(f"{slot} as the {label}")
        elif own.type is bool:
            items.append(f"it marked as {slot}" if adjective(name) else f"{label} turned {slot}")
        elif own.type in (int, float) and singular(label) != label:
            items.append(f"{label} set to {slot}")
        elif isinstance(kind, Choice):
            items.append(f"the {label} set to {slot}")
        elif own.type in (int, float):
            items.append(f"[{article(label)} of {slot}|{slot} as the {label}]")
        else:
            items.append(f"[the {label} {slot}|{slot} as the {label}]")
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _lines(use: Usage, options: list[str], missing: str) -> Iterator[str]:
    noun, thing = use.table.noun if use.table else "", f"{{{use.own}}}"
    rest = partial(details, use, options, missing=missing)
    values = [name for name in (*use.required, *options) if name != use.own and name not in use.scope]
    flags = [name for name in values if use.member(name).type is bool]
    it = use.can_be_it and not missing and not use.scope[:-1] and use.own not in use.scope
    if use.role == "create":
        verbs = "[create|add|set up]" if use.verb in ("create", "add", "new", "post", "insert") else use.verb
        yield f"{verbs} [{article(noun)}|a new {noun}]{rest()}"
    elif use.role == "list":
        yield f"[list|show me|pull up] [the|all the] {plural(noun)}{rest()}"
        yield f"a list of the {plural(noun)}{rest()}"
    elif use.role == "get":
        yield f"[show me|pull up|look up] [the details of|everything on] {thing}{rest([use.own])}"
    elif use.role == "delete":
        verbs = "cancel" if use.verb == "cancel" else "[delete|remove|get rid of]"
        yield f"{verbs} [{thing}|{'it' if it and not use.scope else thing}]{rest([use.own])}"
    elif use.role == "update" and flags == values and len(values) == 1:
        place, flag = details(use, [], [use.own, *values]), values[0]
        turn = f"turn {_label(use, flag)} {{{flag}}} for {thing}{place}"
        yield f"mark {thing}{place} as {{{flag}}}" if adjective(flag) else turn
    elif use.role == "update" and 0 < len(values) <= 2 and not flags:
        place = details(use, [], [use.own, *values])
        first, *others = sorted(values, key=lambda name: name == missing)
        change = f"the {_label(use, first)} of {thing}{place}" + f" to {{{first}}}" * (first != missing)
        for name in others:
            label = _label(use, name)
            change += f", and give it a new {label}" if name == missing else f" and the {label} to {{{name}}}"
        yield f"{'[change|update]' if missing else '[change|set|update]'} {change}"
        if it and not (place or values[1:]):
            yield f"[change|set] its {_label(use, values[0])} to {{{values[0]}}}"
    elif not (use.own and use.table and missing in values and values[1:] and use.table.field_like(missing)):
        # Where other fields are being changed, one that goes unsaid is not missing: it keeps its value.
        action = f"[update|edit] {thing}" if use.role == "update" else _action(use)
        said = [name for name in values if name not in use.things and words(name)[-1] in words(action)]
        if re.match("set |change |update ", action) and len(said) == 1 and said != flags and missing not in said:
            action += f" to {{{said[0]}}}"  # "set the brightness of the lamp to 40"
        yield action + rest([name for name, _ in SLOT.findall(action)])


def _action(use: Usage) -> str:
    named = {name: table.noun for name, table in use.things.items() if name in use.required}
    action = action_of(use.tool, named, [name for name in use.tool.parameters if name not in named])
    if use.switch:
        action = action.replace(use.switch[1], f"{{{use.switch[0]}}}")
    if " or " in action:  # nothing says which of the two is meant
        action = spoken(use.tool.function.__name__).lower()
    if use.own and "{" + use.own not in action and " " not in SLOT.sub("", action).strip():
        action = f"{action} {{{use.own}}}"
    getting = r"^(?:return|get|retrieve|fetch) (?=(?:the|all|an?|whether|how) |\{)"
    return re.sub(getting, "[get|look up|check] ", action) if use.tool.effect == "read" else action


def _label(use: Usage, name: str) -> str:
    """The "day" of `new_day`, and the "assignee" of `assignee_id`."""
    said = words(name)
    said = said[:-1] if name in use.things and said[1:] else said
    return spoken("_".join(said[1:] if said[0] == "new" and said[1:] else said))


def _short(use: Usage, name: str) -> str:
    """A preposition and the slot, where that says it all."""
    said, slot = words(name), f"{{{name}}}"
    if name in use.things:
        people = [other for other, table in use.things.items() if words(table.noun)[-1] in PEOPLE]
        within = use.role in ("get", "list", "update", "delete") and name in use.scope and name not in people
        link = next((word for word in said if word in ("from", "to")), "")
        if not link and (name in use.scope or said[0] in ("id", words(use.things[name].noun)[0])):
            link = "with" if name in people[1:] else "in" if within or name in use.scope[:-1] else "for"
        return link and f"{'under' if link == 'in' and use.things[name].bare else link} {slot}"
    dated = isinstance(use.tool.parameters[name].kind, Day) and said[-1] in ("date", "day", "on")
    if dated and said[:-1] in ((), ("new",)):
        return f"{'to' if said[0] == 'new' else 'for'} {slot}"
    if said == ("time",) and use.member(name).type is not int:
        return f"at {slot}"
    names = use.makes and use.makes.field_like(name) == label_of(use.makes) and said[0] not in ("last", "user")
    if use.role and names and said[-1] in ("name", "title"):
        return f"[called|{'titled' if said[-1] == 'title' else 'named'}] {slot}"
    return ""
