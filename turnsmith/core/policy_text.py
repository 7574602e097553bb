"""A domain's policy as the agent reads it, written from the same declarations that the scorer uses."""

from functools import cache
from typing import Any

from turnsmith.core.domain import Domain
from turnsmith.core.grammar import listing

_CONSENT = (
    "Before calling {}, tell the customer exactly what you are about to do and get a clear yes. One yes may cover "
    "several actions that you listed together. If they change any detail, ask again."
)
_REFUSING = "If a rule forbids a request, do not attempt it: say that you cannot, and give the fact that decides it."
_INSTRUCTING = (
    "You cannot see or touch the customer's device. They will do one of these things for each message of yours, if you "
    "ask for it in these words, and tell you what they see: {}."
)


@cache
def policy_text(domain: Domain[Any], workflow: bool = False) -> str:
    """The rules as a plain list or, with `workflow`, as a procedure for each tool and each complaint."""
    tools = domain.tools.values()
    general = list(dict.fromkeys(need.rule for tool in tools for need in tool.needs if not need.enforced))
    if consenting := [tool.name for tool in tools if tool.consent]:
        general.append(_CONSENT.format(listing(consenting).replace(" and ", " or ")))
    general += [_REFUSING] if domain.policy else []
    if labels := [tool.label for tool in tools if tool.label]:
        general.append(_INSTRUCTING.format("; ".join(labels)))
    sections = {"": general}
    if workflow:
        for tool in tools:
            rules = [rule for rule in domain.policy if tool.name in rule.tools]
            reads = dict.fromkeys(fact.partition(".")[0] for rule in rules for fact in rule.evidence)
            steps = [f"Call {name}." for name in reads] + [f"Check: {rule.text}" for rule in rules]
            sections[f"Before {tool.name}:"] = steps + ["Describe it, and wait for a yes."] * tool.consent
        for intent in domain.intents:
            guides = (fault.guide for fault in domain.faults.values() if intent in fault.intents)
            sections[f"For {intent}, go through these in order until it works:"] = list(dict.fromkeys(guides))
    else:
        sections["Rules:"] = [rule.text for rule in domain.policy]
        guides = (fault.guide for fault in domain.faults.values())
        sections["Troubleshooting (several things may be wrong at once):"] = list(dict.fromkeys(guides))
    lines = [domain.rules]
    for title, items in sections.items():
        marked = [f"{f'{n}.' if workflow and title else '-'} {item}" for n, item in enumerate(items, 1)]
        lines += [title, *marked] if items else []
    return "\n".join(filter(None, lines))
