"""Requests for the tools that have none, with the assistant's answers."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, get_type_hints

from turnsmith.core.grammar import SLOT
from turnsmith.core.kinds import Choice
from turnsmith.core.request import Request
from turnsmith.inference import corpus, drawers
from turnsmith.inference.actions import imperative
from turnsmith.inference.asks import asks, questions, with_
from turnsmith.inference.finds import label_of, traits_of
from turnsmith.inference.names import ROLES, article, plural, spoken, vocabulary, words
from turnsmith.inference.recipes import Recipes
from turnsmith.inference.survey import Survey
from turnsmith.inference.usage import Usage

_UNDOING = vocabulary("return undo withdraw release close revoke void refund archive drop")
MOST_QUESTIONS = 4
TABLES_FOR_TOPICS = 4
"""With this many tables, each is a topic, so that a conversation does not wander among them."""


def add_requests(survey: Survey, recipes: Recipes) -> None:
    """Word each tool that has no request."""
    domain = survey.domain
    by_topic = len(survey.tables) >= TABLES_FOR_TOPICS and not domain.topics and not any(domain.requests.values())
    for table in [table for table in survey.tables.values() if by_topic and not table.bare]:
        domain.topic(table.noun, corpus.OPENERS.replace("{}", plural(table.noun)))
    for tool in [tool for tool in domain.tools.values() if not domain.requests[tool.name]]:
        use = Usage(survey, recipes, tool)
        if not all(SLOT.fullmatch(f"{{{name}}}") for name in use.required) or not use.options:
            continue
        noun = use.table.noun if use.table else ""
        tool.job = (
            f"{use.verb} {plural(noun) if use.role == 'list' else article(noun)}" if use.role else imperative(tool)
        )
        for request in _reads(use) if tool.effect == "read" else [_change(use)]:
            request.draw, request.only = drawers.for_values(survey, recipes, tool), drawers.for_things(survey, tool)
            # One that must name a chain of things, or a value that can only be nonsense, reads badly.
            vague = [n for n in use.required if not drawers.is_plausible(survey, recipes, tool, n)]
            request.weight /= max(1, len(use.scope)) ** 2 * (1 + 2 * len(vague))
            domain.add(request)
            about = [table.noun for table in (use.table, *use.things.values()) if table and not table.bare]
            request.topics = about if by_topic and about else ["*"]


def _change(use: Usage) -> Request[Any]:
    tool = use.tool
    askable = [name for name in use.required if (kind := tool.parameters[name].kind) and kind.question and kind.called]
    request: Request[Any] = Request(tool.function, asks=asks(use), says=_done(use))
    request.gaps = {
        name: asks(use, name) for name in askable if tool.effect == "write" and use.member(name).type is not bool
    }
    request.gaps = {name: block for name, block in request.gaps.items() if block}
    request.kinds = {use.switch[0]: Choice(use.switch[0], options=use.switch[2])} if use.switch else {}
    request.offer = f"Use {with_(use, use.required)}." if tool.gives and use.required else ""
    if use.own and (use.verb in ROLES["delete"] or use.verb in _UNDOING):
        request.reverses = [other.name for other in use.survey.domain.tools.values() if other.effect == "write"]
        request.reverses = [name for name in request.reverses if name != tool.name]
        request.dismisses, request.weight = next(iter(use.things)) == use.own, 0.6
    return request


def _done(use: Usage) -> str:
    done = "[Done|All set|That's done]"
    if use.makes and (key := use.makes.entity.key) in use.tool.returns.fields:
        return f"{done}. The new {use.makes.noun}'s {spoken(words(key)[-1])} is {{{key}}}."
    if not (use.table and re.fullmatch(r"[\w-]+", use.own)):
        return f"{done}."
    thing = f"{use.table.noun} {{{use.own}}}"
    outcome = {"update": "updated", "delete": "canceled" if use.verb == "cancel" else "removed"}.get(use.role)
    return f"{done}: {thing} has been {outcome}." if outcome else f"[Done|That's done] for {thing}."


def _reads(use: Usage) -> Iterator[Request[Any]]:
    tool, make = use.tool, partial(Request, use.tool.function)
    table, path, many = use.survey.rows(tool) or (None, "", False)
    shape = tool.returns.fields[path] if path else tool.returns
    label = (label_of(table) if table else None) or ""
    traits = [name for name in (traits_of(use.recipes, table) if table else ()) if name in shape.element.fields]
    if table and shape.is_list and sum(inner.is_list for inner in tool.returns.fields.values()) < 2:
        key = table.entity.key
        each = f"- {{{label}}} ({{{key}}})" if label in shape.element.fields else f"- {table.noun} {{{key}}}"
        each += "".join(f", {spoken(name)} {{{name}}}" for name in traits[:2])
        says = f"[Here's what I found|These are the {plural(table.noun)}|I found these]: {{{path}}}"
        shows = f"{path}.{key}".lstrip(".")
        yield make(asks=asks(use), says=says, each=each, shows=shows, when=lambda c: tool.name not in c.done)
        return
    asked = use.role == "get" and table is use.table and not (path or many)
    fields = [*traits[: MOST_QUESTIONS - 1], *[label] * (label in shape.fields)] if asked else []
    for name in fields:
        again = f"[And|What about|How about] {{{use.own}}}?" if len(use.required) == 1 else ""
        says = f"The {spoken(name)} is {{{name}}}."
        yield make(asks=questions(use, name), says=says, answer=name, again=again, weight=1.5 / len(fields))
    if get_type_hints(tool.function).get("return") in (int, float):
        yield make(asks=asks(use), says="[It's|That comes to|It comes to] {}.", answer=".")
    else:
        says = "[Here's what I found|This is what I have]: {}."
        yield make(asks=asks(use), says=says, shows=".", weight=0.3 if fields else 1)
