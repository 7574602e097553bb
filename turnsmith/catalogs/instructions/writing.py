"""Having a model word an instruction, and the checks that every instruction must pass."""

import re

from turnsmith.catalogs.catalog import Api, slug
from turnsmith.catalogs.words import example_of, parameters_of
from turnsmith.core.cache import CachedModel, json_request
from turnsmith.core.client import json_in, text_of

SHORTEST, LONGEST = 4, 150
TWICE = "asks for the same thing twice"
_PROMPT = """Here are some web APIs.

{apis}

Write one message that a real person might send to an assistant, and that takes all of these APIs to answer. Write as \
that person, in two or three sentences. Give a concrete value for everything that the APIs need. Do not mention APIs \
or their names. Reply in JSON: "query" is the message, and "needs" lists the numbers of the APIs that it takes."""


class Rejected(Exception):
    """An instruction is of no use. The message is the reason, by which such instructions are counted."""


def written(model: CachedModel, apis: list[Api], sample: int) -> tuple[str, list[Api]]:
    """A model's request, and those of the APIs that it says the request needs."""
    numbers = list(range(1, len(apis) + 1))
    labels = {"type": "array", "items": {"type": "integer", "enum": numbers}, "maxItems": len(numbers)}
    fields = {"query": {"type": "string"}, "needs": labels}
    schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    prompt = _PROMPT.format(apis="\n".join(f"{n}. {_described(api)}" for n, api in enumerate(apis, 1)))
    try:
        reply = json_in(text_of(model.complete(json_request(model, prompt, schema, 300), sample).message))
        query, needs = reply["query"].strip(), list(reply["needs"])
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Rejected("the reply is not the JSON asked for") from None
    if any(number not in numbers for number in needs):
        raise Rejected("a label is not one of the APIs shown")
    return query, [api for number, api in enumerate(apis, 1) if number in needs]


def check(query: str, relevant: list[Api], group: str) -> None:
    """Raise `Rejected` unless the request is usable and its labels are of its group."""
    tools, categories = {api.tool for api in relevant}, {api.category for api in relevant}
    if not relevant or group != ("G3" if len(categories) > 1 else "G2" if len(tools) > 1 else "G1"):
        raise Rejected("the labels are not of the group")
    if not SHORTEST <= len(query.split()) <= LONGEST:
        raise Rejected("too short or too long")
    if any(re.search(r"\w[_/]\w|[a-z][A-Z]", api.name) and api.name.strip() in query for api in relevant):
        raise Rejected("names an API as a programmer would")
    if re.search(r"[\[{<][A-Za-z_ ]+[\]}>]", query):
        raise Rejected("has a placeholder for a value")
    if len({(slug(api.name), slug(api.description)) for api in relevant}) < len(relevant):
        raise Rejected(TWICE)


def _described(api: Api) -> str:
    known = parameters_of(api)
    examples = {name: example_of(known.get(name, {})) for name in api.parameters.get("required", ())[:10]}
    needs = ", ".join(name if value is None else f"{name} (such as {value!s:.80})" for name, value in examples.items())
    about = " ".join((api.description or api.tool_description).split())[:400]
    return f"{api.tool}: {api.name}. {about} Needs: {needs or 'nothing'}."
