"""What a user has agreed to in the course of a conversation."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from turnsmith.core.grammar import stems
from turnsmith.core.reading import agrees, asks_something, begins_a_word, mentions, objects
from turnsmith.core.shape import leaves
from turnsmith.core.tool import Tool


@dataclass
class _Grant:
    proposal: str
    used: dict[Tool, int] = field(default_factory=dict)
    """For each tool that it has covered, the user's message after which it did."""


@dataclass
class Consent:
    """A yes covers each tool that the proposal named, for one run of calls: at once, or later."""

    in_advance: bool = False
    _grants: list[_Grant] = field(default_factory=list)
    _messages: int = 0

    def hear(self, proposal: str, answer: str) -> None:
        """Take in the agent's message and the user's answer to it."""
        self._messages += 1
        if objects(answer):
            self._grants.clear()
        elif agrees(answer) and asks_something(proposal):
            self._grants.append(_Grant(proposal))

    def covers(self, tool: Tool, arguments: Any, tools: Iterable[Tool]) -> bool:
        """Whether the user has agreed to a call, which then uses that agreement up. `tools` are all that there are."""
        own, others = (
            _stems(tool),
            {stem for other in tools if other.consent and other is not tool for stem in _stems(other)},
        )
        telling = [*own[:1], *stems(tool.job)[:1], *(stem for stem in stems(tool.name) if stem not in others)]
        for grant in reversed(self._grants):
            named = any(begins_a_word(grant.proposal, stem) for stem in own)
            described = named or any(mentions(grant.proposal, value) for _, value in leaves(arguments))
            # A proposal that was acted on is done with, but for whatever else it plainly spelled out.
            spelled_out = any(begins_a_word(grant.proposal, stem) for stem in telling)
            fresh = all(when == self._messages for when in grant.used.values())
            if described and (fresh or spelled_out) and grant.used.setdefault(tool, self._messages) == self._messages:
                return True
        return self.in_advance


def _stems(tool: Tool) -> tuple[str, ...]:
    return stems(f"{tool.name} {tool.job}")
