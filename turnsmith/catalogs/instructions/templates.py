"""Wording that needs no model: what an API's own description says it does, put as a request."""

import re
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from turnsmith.catalogs.catalog import Api, slug
from turnsmith.catalogs.instructions.writing import TWICE, Rejected
from turnsmith.catalogs.words import STOP_WORDS, example_of, parameters_of, words

_FETCH = r"(?:get|return|retrieve|fetch(?:e(?=s))?|list(?! of)|provide|show|display|give|obtain|view|request)s?"
_DO = (
    "search|find|convert|generate|check|verify|validate|download|calculate|compute|translate|detect|extract|create"
    "|send|delete|remove|update|add|analyze|look up|track|compare|test|cancel|book|set|post|shorten|resolve|estimate"
)
_LEAD = re.compile(
    r"^(?:(?:use )?(?:this|the|an?) (?:\"[^\"]*\" )?(?:api )?(?:end ?point|api|tool|method|call|route|service) )?"
    r"(?:it |you can |will |can be |is )?(?:(?:allows?|enables?|lets?|helps?) (?:you|users?) |used )?"
    r"(?:to )?(?:easily )?",
    re.IGNORECASE,
)
_BY = re.compile(
    r" (?:by|based on|using|given|via|(?:for|of|from|about|in|on|with) (?:an?|the|any) (?:given|specifi\w+|particular"
    r"|requested|provided)) .*",
    re.IGNORECASE,
)
_FOR_PROGRAMMERS = re.compile(
    r"\b(?:end ?points?|apis?|param\w*|json|your?|our|this|below|request|response|etc|v\d|gets?|returns?|retrieves?)\b",
    re.IGNORECASE,
)
_SECRET = re.compile(r"key$|token|secret|password|auth|redacted", re.IGNORECASE)
_PAGING = frozenset(("page", "offset", "limit", "page_size", "per_page", "format", "output", "count", "size"))
_FIRST = {
    True: ("Can you get me {}?", "I need {}.", "I'm looking for {}.", "Show me {}.", "Could you pull up {}?"),
    False: ("Can you {}?", "Please {}.", "I need to {}.", "I'd like to {}.", "Help me {}."),
}
_NEXT = {
    True: ("I also need {}.", "Then get me {}.", "And can I see {}?", "I'd like {} as well."),
    False: ("Also, {}.", "After that, {}.", "Could you also {}?", "I want to {} too."),
}


@dataclass(frozen=True)
class _Job:
    words: str
    is_thing: bool


def can_word(api: Api) -> bool:
    """Whether its description or name says plainly what it does, and it suggests each value that it needs."""
    return _values(api) is not None and _job(api.description, api.name) is not None


def worded(apis: list[Api], rng: Random) -> str:
    """A sentence for each API, followed by the values that have not been given yet."""
    parts: list[str] = []
    named, told, wishes = set(), set(), set()
    for api in apis:
        job, values = _job(api.description, api.name), _values(api) or []
        assert job
        wish = _BY.sub("", job.words) if values and len(_BY.sub("", job.words).split()) > 2 else job.words
        if slug(wish) in wishes:
            raise Rejected(TWICE)
        wishes.add(slug(wish))
        vague = sum(word.lower() not in STOP_WORDS for word in wish.split()) < 4
        if api.tool not in named and slug(api.tool) not in slug(wish) and (vague or rng.random() < 0.3):
            wish += (" from " if job.is_thing else " with ") + " ".join(re.findall(r"[^\W_]+", api.tool))
            named.add(api.tool)
        parts.append(rng.choice((_NEXT if parts else _FIRST)[job.is_thing]).format(wish))
        if fresh := [f"the {name} is {value}" for name, value in values if (name, value) not in told]:
            listed = " and ".join(filter(None, [", ".join(fresh[:-1]), fresh[-1]]))
            parts.append(f"T{listed[1:]}.")
        told.update(values)
    return " ".join(parts)


@lru_cache(maxsize=65536)
def _job(description: str, name: str) -> _Job | None:
    first = re.split(r"[.!?:;](?:\s|$)|\n| \(| - ", re.sub(r"[*`]", "", description[:400]).strip())[0]
    return _read(" ".join(first.split())) or _read(" ".join(words(name)).lower())


def _read(text: str) -> _Job | None:
    text = _LEAD.sub("", text)
    if thing := re.fullmatch(rf"{_FETCH} (?:back |you with |you |with )?(.+)", text, re.IGNORECASE):
        determined = re.match(r"(?:an?|the|my|all|one|any|some|every|\d+)\b", thing[1], re.IGNORECASE)
        job = _Job(thing[1][0].lower() + thing[1][1:] if determined else f"the {thing[1]}", True)
    elif action := re.fullmatch(rf"({_DO})(?:e?s)? (.+)", text, re.IGNORECASE):
        job = _Job(f"{action[1].lower()} {action[2]}", False)
    else:
        return None
    said = job.words.split()
    plain = re.fullmatch(r"[A-Za-z0-9 ,'&-]+", job.words) and not _FOR_PROGRAMMERS.search(job.words)
    whole = said[-1].lower() not in STOP_WORDS | {"all"} and said[1].lower() not in ("by", "if") if said[1:] else False
    return job if plain and whole and len(said) <= 16 else None


def _values(api: Api) -> list[tuple[str, str]] | None:
    """The name and an example of each required parameter that a person would mention. None if one has no example."""
    values, known = [], parameters_of(api)
    for name in api.parameters.get("required", ()):
        label, example = " ".join(words(name)).lower(), example_of(known.get(name, {}))
        if slug(label) in _PAGING:
            continue
        if not isinstance(example, str | int | float) or not re.fullmatch(r"[^\n{}\[\]\"]{1,80}", str(example).strip()):
            return None
        if _SECRET.search(name) or _SECRET.search(str(example)):
            return None
        label = {"q": "search term", "query": "search term"}.get(label, re.sub(r"\bid\b", "ID", label))
        values.append((label, f'"{example.strip()}"' if isinstance(example, str) else str(example)))
    return values
