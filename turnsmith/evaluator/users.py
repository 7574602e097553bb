"""The users that need no model: one who follows the task's script, and one who follows an agent's instructions."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from turnsmith.core.reading import asks_something
from turnsmith.core.spelling import plain
from turnsmith.core.task import Task, Turn
from turnsmith.evaluator.transcript import Played

if TYPE_CHECKING:
    from turnsmith.evaluator.episode import Episode

GO_AHEAD = "Yes, go ahead."
PATIENCE = 4
"""Messages in a row that get nothing done, after which a customer gives up."""
_PROPOSAL = re.compile(
    r"\b(confirm|go ahead|proceed|(shall|should|may|can) i|would you like|want me|okay|ok|agree|approve|authori[sz]e"
    r"|yes|happy|sound|(that|this) (all )?(al)?(right|correct|fine|work))\b"
)
_WORD = re.compile(r"[a-z0-9]+")
_FILLER = frozenset(("the", "a", "an", "your", "my", "to", "for"))


@dataclass(frozen=True)
class Said:
    """A user's message."""

    text: str
    go_ahead: bool = False
    """It only tells the agent to carry on with the same turn."""


class User(Protocol):
    """The other side of an episode."""

    @property
    def scripted(self) -> bool:
        """Whether it says the task's turns, so that each can be scored on its own."""

    def __call__(self, episode: "Episode", reply: str | None) -> Said | None:
        """What it says to the agent's reply, or to open the conversation if that is None. None ends the episode."""


def default_user(task: Task) -> User:
    """The deterministic user for a task."""
    return InstructedUser(task) if task.has_faults else ScriptedUser(task)


@dataclass(frozen=True)
class ScriptedUser:
    """Says the task's turns, and nothing more than one go-ahead in each."""

    task: Task
    scripted: bool = True

    def __call__(self, episode: "Episode", reply: str | None) -> Said | None:
        turns, number = self.task.turns, episode.turn
        if reply is not None and _waits(turns[number], episode.transcript.turns[-1], reply, episode.changes):
            return Said(GO_AHEAD, go_ahead=True)
        return Said(turns[number + 1].user) if number + 1 < len(turns) else None


def _waits(turn: Turn, played: Played, reply: str, changes: int) -> bool:
    """Whether the agent has stopped to confirm: it asks something, with work plainly left undone.

    This counts calls and does not look at whether they were right, so a go-ahead is never a hint.
    """
    if played.go_ahead or turn.expects != "act":
        return False
    if changes < sum(call.effect != "read" and not call.refused for call in turn.calls):
        return asks_something(reply)
    if played.calls or not asks_something(reply):
        return False
    facts = [fact for goal in turn.goals or () for fact in goal.facts or ()]
    return not (facts and all(fact.long or fact.given_in(reply) for fact in facts))


@dataclass
class InstructedUser:
    """Does the one thing on their device that each message asks for, and agrees to whatever is proposed."""

    task: Task
    scripted: bool = False
    _idle: int = 0
    _leaving: bool = False

    def __call__(self, episode: "Episode", reply: str | None) -> Said | None:
        scenario = self.task.scenario
        if reply is None or scenario is None:
            return Said(self.task.turns[0].user)
        proposes = asks_something(reply) and _PROPOSAL.search(reply.casefold()) is not None
        action = _instructed({name: t.label for name, t in episode.env.tools.items() if t.label}, reply, not proposes)
        self._idle = 0 if action or episode.changes else self._idle + 1
        if self._leaving or episode.handed_over or self._idle >= PATIENCE:
            return None
        said = [GO_AHEAD] if proposes else []
        if action:
            said.append(plain(episode.call_as_user(action, {})))
        if not episode.env.unrepaired(scenario):
            self._leaving = True
            said.append("It's working now, thank you!")
        lost = f"It still isn't working. Tell me exactly what to do. {scenario.knows}"
        return Said(" ".join(said) or lost)


def _instructed(labels: dict[str, str], message: str, loosely: bool) -> str | None:
    """The first tool whose words a message holds: in a row or, failing that, anywhere in one sentence."""
    words = _words(message)
    exact = [(at, name) for name, label in labels.items() if (at := words.find(_words(label))) >= 0]
    if exact or not loosely:
        return min(exact)[1] if exact else None
    for sentence in re.split(r"[.!?\n]", message):
        present = set(_words(sentence).split())
        if fitting := [name for name, label in labels.items() if present.issuperset(_words(label).split())]:
            return max(fitting, key=lambda name: len(labels[name]))
    return None


def _words(text: str) -> str:
    return f" {' '.join(word for word in _WORD.findall(text.casefold()) if word not in _FILLER)} "


@dataclass(frozen=True)
class AbsentUser:
    """Leaves a ticket, and is not there to answer."""

    ticket: str
    scripted: bool = False

    def __call__(self, episode: "Episode", reply: str | None) -> Said | None:
        return Said(self.ticket) if reply is None else None
