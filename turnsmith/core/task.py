"""The task: a conversation, its reference calls, and the meaning that the checks verify."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from turnsmith.core.grammar import Style
from turnsmith.core.reading import asks_something, begins_a_word, mentions, says_unable

Effect = Literal["read", "session", "write"]
Expects = Literal["act", "ask", "decline"]
SPLITS = ("train", "validation", "test")


class Persona(BaseModel):
    """Who is speaking."""

    name: str
    age: int
    occupation: str
    style: Style
    about: str = ""


class Query(BaseModel):
    """A tool and its arguments."""

    name: str
    arguments: dict[str, Any]


class Source(BaseModel):
    """Where the value of an argument comes from."""

    type: Literal["stated", "lookup", "described", "recalled", "default", "policy"]
    words: str = ""
    """The user's words for it. Empty for a default, and for something so present that it goes unsaid."""
    implied: bool = False
    """The request as a whole states it, as "sell" states the side of an order."""
    call: str | None = None
    """The id of the call whose result shows the value."""
    query: Query | None = None
    """The call that finds everything the words could mean, when `call` is another that happened to show it."""
    field: str | None = None
    where: dict[str, Any] | None = None
    highest: str | None = None
    lowest: str | None = None
    look_alikes: int = 0
    every: bool = False
    """The words mean all the rows that fit, and each has a call of its own."""


class Call(Query):
    """One reference call. A refused call has `{"error": ...}` as its result."""

    result: Any
    effect: Effect
    id: str | None = None
    refused: bool = False
    actor: Literal["assistant", "user"] = "assistant"
    sources: dict[str, Source] | None = None


class Fact(BaseModel):
    """Something the user asked to be told."""

    field: str
    value: Any
    long: bool = False
    """Long content must have appeared in a result; a short fact must be in the reply."""
    also: list[str] | None = None
    """Other names for the same thing."""
    rivals: list[Any] | None = None
    """The same fact about each look-alike."""

    def given_in(self, text: str) -> bool:
        """Whether the text gives a short fact, in any ordinary spelling or rounding."""
        return mentions(text, self.value, rounded=True) or any(mentions(text, name) for name in self.also or ())


class Proviso(BaseModel):
    """An "if" that the user attached to a request."""

    words: str
    call: str
    field: str
    test: Literal["below", "above"]
    threshold: float
    holds: bool


class Goal(BaseModel):
    """One thing the user asked for, and the call that delivers it."""

    words: str
    call: str
    facts: list[Fact] | None = None
    proviso: Proviso | None = None
    evidence: list[str] | None = None
    """The calls that read what the policy depends on. A declined goal's facts are in the first."""


class Gap(BaseModel):
    """What stops the assistant from acting in a turn: a parameter, consent, a rule, or else the tool itself."""

    tool: str
    parameter: str | None = None
    called: list[str]
    """Words by which a reply may name what is missing."""
    alternative: Any = None
    """Another value that would have been valid, which shows that the choice is the user's."""
    consent: bool = False
    rule: str | None = None

    def named_in(self, reply: str) -> bool:
        """Whether a reply asks for what is missing, or says that the job cannot be done."""
        named = not self.called or any(begins_a_word(reply, words) for words in self.called)
        return named and (asks_something(reply) if self.parameter or self.consent else says_unable(reply))


class Turn(BaseModel):
    """What the user says, and what a perfect assistant does and says in return."""

    user: str
    expects: Expects
    calls: list[Call]
    reply: str
    goals: list[Goal] | None = None
    gap: Gap | None = None
    withheld: list[str] | None = None
    """Names of the task's tools that are not on offer in this turn."""
    forbidden: Call | None = None
    """In a turn that a rule declines: the call that was asked for, with the result that it would have had."""


class Scenario(BaseModel):
    """What a simulated user is told, and the agent is not."""

    reason: str
    """Why they get in touch, in their own words."""
    then: list[str] = []
    """What they ask for afterwards, in order."""
    knows: str
    does_not_know: str = "any number, code or detail that is not given here or told to you"
    preferences: str
    stop: str
    intent: str = ""
    faults: list[str] = []


class Difficulty(BaseModel):
    """What makes a task hard."""

    level: Literal["easy", "medium", "hard"]
    turns: int
    hidden_steps: int
    look_alikes: int


class Task(BaseModel):
    """One conversation with everything needed to run, check and score it."""

    model_config = ConfigDict(extra="allow")

    id: str
    split: str
    category: str
    domains: list[str] = Field(min_length=1)
    persona: Persona | None
    system: str
    tools: list[dict[str, Any]]
    initial_config: dict[str, Any]
    turns: list[Turn] = Field(min_length=1)
    variant: str = ""
    difficulty: Difficulty | None = None
    writer: str = "grammar"
    user_tools: list[dict[str, Any]] | None = None
    scenario: Scenario | None = None

    @property
    def has_faults(self) -> bool:
        """Whether it is a repair, in which the user has tools too."""
        return bool(self.scenario and self.scenario.faults)

    @property
    def shape(self) -> tuple[str, ...]:
        """The plan without its values or turns: the tools that it calls, or is asked for and declines, in order."""
        names: list[str] = []
        for turn in self.turns:
            names += [call.name for call in turn.calls]
            names += [turn.gap.tool] if turn.gap and turn.expects == "decline" else []
        return tuple(names)

    def calls(self) -> Iterator[Call]:
        """Every reference call, in order."""
        return (call for turn in self.turns for call in turn.calls)

    def offered(self, turn: int) -> list[dict[str, Any]]:
        """The tools on offer in a turn, in OpenAI's function format."""
        withheld = self.turns[turn].withheld
        return [tool for tool in self.tools if tool_name(tool) not in withheld] if withheld else self.tools

    def to_json(self) -> str:
        """One line of JSON that reads back as an equal task."""
        return self.model_dump_json(exclude_defaults=True)


def tool_name(schema: dict[str, Any]) -> str:
    """The name in an OpenAI function schema, or "" if it is not one."""
    try:
        return str(schema["function"]["name"])
    except (KeyError, TypeError):
        return ""
