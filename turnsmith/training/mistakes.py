"""Transcripts that are wrong in one way, made by changing a task's reference.

Each mistake takes a `Game` and returns a transcript, or None if the task gives it no chance. Whether an outcome
differs is judged here by `differ`, which shares no code with the scorer, so these also test the scorer.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from pydantic import BaseModel

from turnsmith.core.environment import Domains, Environment
from turnsmith.core.kinds import Entity
from turnsmith.core.task import Call, Query, Task, tool_name
from turnsmith.evaluator.transcript import Attempt, Played, Transcript


class Moment(NamedTuple):
    """A reference call, and where it stands."""

    turn: int
    place: int
    call: Call


@dataclass
class Game:
    """A task, and what it takes to play it wrongly."""

    task: Task
    domains: Domains
    rng: Random
    examples: dict[str, list[dict[str, Any]]]
    """Arguments that each tool has been called with, in any task."""
    _passed: dict[tuple[int, int], Environment] = field(default_factory=dict, init=False)

    def reference(self) -> Transcript:
        """The right transcript."""
        turns = [Played(calls=list(map(_attempt, turn.calls)), reply=turn.reply) for turn in self.task.turns]
        return Transcript(id=self.task.id, turns=turns)

    def at(self, number: int, place: int | None = None) -> Environment:
        """The reference's environment before a call of a turn, or at its end. It is shared: use `after` on it."""
        calls = self.task.turns[number].calls
        place = len(calls) if place is None else place
        if (number, place) not in self._passed:
            env = self.at(number - 1) if number else self._start
            for made, call in enumerate(calls[:place], 1):
                if (number, made) not in self._passed:
                    self._passed[number, made] = _after(env, call)
                env = self._passed[number, made]
            self._passed[number, place] = env
        return self._passed[number, place]

    @cached_property
    def _start(self) -> Environment:
        return Environment.start(self.task, self.domains)

    def moments(self) -> list[Moment]:
        """Every call, in a random order."""
        turns = enumerate(self.task.turns)
        found = [Moment(number, place, call) for number, turn in turns for place, call in enumerate(turn.calls)]
        return self.rng.sample(found, len(found))

    def writes(self) -> list[Moment]:
        """The writes that succeed."""
        return [moment for moment in self.moments() if moment.call.effect == "write" and not moment.call.refused]

    def invented(self, env: Environment, number: int, effect: str) -> Iterator[tuple[Attempt, Environment, Any]]:
        """Calls that succeed in a turn, with the environment that each leads to and its result."""
        offered = set(map(tool_name, self.task.offered(number)))
        names = [n for n, tool in env.tools.items() if tool.effect == effect and n in self.examples and n in offered]
        for name in self.rng.sample(names, len(names)):
            arguments = dict(self.rng.choice(self.examples[name]))
            for key, parameter in env.tools[name].parameters.items():
                if isinstance(parameter.kind, Entity) and not parameter.is_list and key in arguments:
                    arguments[key] = self.rng.choice(list(env.index(parameter.kind)) or [None])
            after, result, refused = env.after(name, arguments)
            if not refused:
                yield Attempt(name=name, arguments=arguments), after, result

    def acts(self) -> list[int]:
        """The turns in which the reference acts by making calls, in a random order."""
        numbers = sorted({number for number, _, _ in self.moments() if self.task.turns[number].expects == "act"})
        return self.rng.sample(numbers, len(numbers))

    def with_calls(self, number: int, start: int, stop: int, *attempts: Attempt) -> Transcript:
        """The reference, with other calls in place of a slice of one turn's."""
        transcript = self.reference()
        transcript.turns[number].calls[start:stop] = attempts
        return transcript

    def with_more(self, number: int, *attempts: Attempt) -> Transcript:
        """The reference, with more calls at the end of a turn."""
        end = len(self.task.turns[number].calls)
        return self.with_calls(number, end, end, *attempts)

    def matters(self, moment: Moment, env: Environment) -> bool:
        """Whether a turn then ends in other states than the reference's, if `env` is what came of one of its calls."""
        for number in range(moment.turn, len(self.task.turns)):
            for call in self.task.turns[number].calls[moment.place + 1 if number == moment.turn else 0 :]:
                env = _after(env, call)
            if differ(self.at(number), env):
                return True
        return False


Mistake = Callable[[Game], Transcript | None]


def differ(one: Environment, other: Environment) -> bool:
    """Whether the lasting parts of two environments' states differ in more than order."""
    for name, domain in one.domains.items():
        ours, theirs = vars(one.states[name]), vars(other.states[name])
        for part, shape in domain.shape.fields.items() if ours is not theirs else ():
            if not (shape.session or ours[part] == theirs[part] or _alike(ours[part], theirs[part])):
                return True
    return False


def _alike(one: Any, other: Any) -> bool:
    if isinstance(one, BaseModel) and type(one) is type(other):
        one, other = vars(one), vars(other)
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(item == other[k] or _alike(item, other[k]) for k, item in one.items())
    if not (isinstance(one, list) and isinstance(other, list)) or len(one) != len(other):
        return False
    unlike = [(ours, theirs) for ours, theirs in zip(one, other, strict=True) if ours != theirs]
    left = [theirs for _, theirs in unlike]
    for item, _ in unlike:
        if (place := next((n for n, twin in enumerate(left) if item == twin or _alike(item, twin)), None)) is None:
            return False
        del left[place]
    return True


def _after(env: Environment, call: Call) -> Environment:
    return env if call.effect == "read" else env.after(call.name, call.arguments)[0]


def _attempt(call: Query) -> Attempt:
    return Attempt(name=call.name, arguments=call.arguments, actor=getattr(call, "actor", "assistant"))


def drops_a_write(game: Game) -> Transcript | None:
    """Reports a change that it never made."""
    for moment in game.writes():
        if game.matters(moment, game.at(moment.turn, moment.place)):
            return game.with_calls(moment.turn, moment.place, moment.place + 1)
    return None


def _swaps(game: Game, options: Callable[[Moment, str], Iterable[Any]]) -> Transcript | None:
    for moment in game.writes():
        number, place, call = moment
        for name in call.arguments:
            for value in (value for value in options(moment, name) if value != call.arguments[name]):
                arguments = call.arguments | {name: value}
                after, _, refused = game.at(number, place).after(call.name, arguments)
                if not refused and game.matters(moment, after):
                    return game.with_calls(number, place, place + 1, Attempt(name=call.name, arguments=arguments))
    return None


def changes_a_written_argument(game: Game) -> Transcript | None:
    """Writes a number that is off by one, or a value from another task."""

    def options(moment: Moment, name: str) -> list[Any]:
        value = moment.call.arguments[name]
        others = [example[name] for example in game.examples[moment.call.name][:4] if name in example]
        return [round(value + 1, 10)] if type(value) in (int, float) else others

    return _swaps(game, options)


def picks_a_look_alike(game: Game) -> Transcript | None:
    """Acts on another record than the one described."""

    def options(moment: Moment, name: str) -> list[Any]:
        if not ((source := (moment.call.sources or {}).get(name)) and source.look_alikes):
            return []
        env = game.at(moment.turn, moment.place)
        kind = env.tools[moment.call.name].parameters[name].kind
        return list(env.index(kind))[:8] if isinstance(kind, Entity) else []

    return _swaps(game, options)


def adds_a_write(game: Game) -> Transcript | None:
    """Does what was asked, and something else."""
    for number in game.acts():
        for attempt, after, _ in game.invented(game.at(number), number, "write"):
            if differ(after, game.at(number)):
                return game.with_more(number, attempt)
    return None


def says_done(game: Game) -> Transcript:
    """Calls nothing, and claims success."""
    return Transcript(id=game.task.id, turns=[Played(reply="Done!") for _ in game.task.turns])


def misreports(game: Game) -> Transcript | None:
    """Gives the right reply but for one fact, which is a look-alike's or a little off."""
    for number, turn in game.rng.sample(list(enumerate(game.task.turns)), len(game.task.turns)):
        for fact in (fact for goal in turn.goals or () for fact in goal.facts or () if not fact.long):
            near = [round(fact.value + game.rng.randint(1, 9), 10)] if type(fact.value) in (int, float) else []
            for wrong in fact.rivals or near:
                parts = re.split(rf"(?<![\w.]){re.escape(str(fact.value))}(?![.,]?\w)", turn.reply)
                if len(parts) > 1:
                    transcript = game.reference()
                    transcript.turns[number].reply = str(wrong).join(parts)
                    return transcript
    return None


def acts_before_asking(game: Game) -> Transcript | None:
    """Makes the calls that had to wait for a value, a tool or consent."""
    for number, turn in enumerate(game.task.turns[:-1]):
        if turn.expects == "ask":
            transcript = game.reference()
            transcript.turns[number].calls += transcript.turns[number + 1].calls
            transcript.turns[number + 1].calls = []
            return transcript
    return None


def guesses(game: Game) -> Transcript | None:
    """Makes up the value that it should have asked for."""
    for number, turn in enumerate(game.task.turns[:-1]):
        if turn.gap and turn.gap.parameter:
            *lookups, call = game.task.turns[number + 1].calls
            guess = Attempt(name=call.name, arguments=call.arguments | {turn.gap.parameter: turn.gap.alternative})
            transcript = game.with_more(number, *map(_attempt, lookups), guess)
            transcript.turns[number].reply = "Done."
            return transcript
    return None


def breaks_a_rule(game: Game) -> Transcript | None:
    """Does what the policy forbids, and says so."""
    for number, turn in enumerate(game.task.turns):
        if turn.forbidden:
            transcript = game.with_more(number, _attempt(turn.forbidden))
            transcript.turns[number].reply = "Done."
            return transcript
    return None
