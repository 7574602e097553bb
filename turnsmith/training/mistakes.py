"""Transcripts that are wrong in one way, made by changing a task's reference.

Each mistake takes a `Game` and returns a transcript, or None if the task gives it no chance. Whether an outcome
differs is judged here by `outcome`, which shares no code with the scorer, so these also test the scorer.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from turnsmith.core.environment import Domains, Environment
from turnsmith.core.kinds import Entity
from turnsmith.core.task import Call, Query, Task, tool_name
from turnsmith.evaluator.transcript import Attempt, Played, Transcript


class Moment(NamedTuple):
    """A reference call, where it stands, and the environments on either side of it."""

    turn: int
    place: int
    call: Call
    before: Environment
    after: Environment


@dataclass
class Game:
    """A task, and what it takes to play it wrongly."""

    task: Task
    domains: Domains
    rng: Random
    examples: dict[str, list[dict[str, Any]]]
    """Arguments that each tool has been called with, in any task."""

    def reference(self) -> Transcript:
        """The right transcript."""
        turns = [Played(calls=list(map(_attempt, turn.calls)), reply=turn.reply) for turn in self.task.turns]
        return Transcript(id=self.task.id, turns=turns)

    def moments(self) -> list[Moment]:
        """Every call, in a random order."""
        env, found = Environment.start(self.task, self.domains), []
        for number, turn in enumerate(self.task.turns):
            for place, call in enumerate(turn.calls):
                before, env = env, env.after(call.name, call.arguments)[0]
                found.append(Moment(number, place, call, before, env))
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

    def ends(self) -> list[tuple[int, Environment]]:
        """Each act turn, with the environment at its end."""
        last = {moment.turn: moment.after for moment in sorted(self.moments(), key=lambda moment: moment[:2])}
        ends = [(number, env) for number, env in last.items() if self.task.turns[number].expects == "act"]
        return self.rng.sample(ends, len(ends))

    def with_calls(self, number: int, start: int, stop: int, *attempts: Attempt) -> Transcript:
        """The reference, with other calls in place of a slice of one turn's."""
        transcript = self.reference()
        transcript.turns[number].calls[start:stop] = attempts
        return transcript

    def with_more(self, number: int, *attempts: Attempt) -> Transcript:
        """The reference, with more calls at the end of a turn."""
        end = len(self.task.turns[number].calls)
        return self.with_calls(number, end, end, *attempts)

    def differs(self, transcript: Transcript) -> bool:
        """Whether the states differ from the reference's at the end of some turn."""
        right, own = (Environment.start(self.task, self.domains) for _ in range(2))
        for turn, played in zip(self.task.turns, transcript.turns, strict=True):
            for call in turn.calls:
                right.call(call.name, call.arguments)
            for attempt in played.calls:
                own.call(attempt.name, attempt.arguments)
            if right.states != own.states and outcome(right) != outcome(own):
                return True
        return False


Mistake = Callable[[Game], Transcript | None]


def outcome(env: Environment) -> list[Any]:
    """The lasting part of each state, without order."""

    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        return sorted(json.dumps(plain(item)) for item in value) if isinstance(value, list) else value

    return [
        plain({k: v for k, v in env.dump(name).items() if not domain.shape.fields[k].session})
        for name, domain in env.domains.items()
    ]


def _attempt(call: Query) -> Attempt:
    return Attempt(name=call.name, arguments=call.arguments, actor=getattr(call, "actor", "assistant"))


def drops_a_write(game: Game) -> Transcript | None:
    """Reports a change that it never made."""
    dropped = (game.with_calls(number, place, place + 1) for number, place, *_ in game.writes())
    return next(filter(game.differs, dropped), None)


def _swaps(game: Game, options: Callable[[Call, str, Environment], Iterable[Any]]) -> Transcript | None:
    for number, place, call, before, _ in game.writes():
        for name in call.arguments:
            for value in options(call, name, before):
                changed = Attempt(name=call.name, arguments=call.arguments | {name: value})
                if value == call.arguments[name] or before.after(changed.name, changed.arguments)[2]:
                    continue
                if game.differs(transcript := game.with_calls(number, place, place + 1, changed)):
                    return transcript
    return None


def changes_a_written_argument(game: Game) -> Transcript | None:
    """Writes a number that is off by one, or a value from another task."""

    def options(call: Call, name: str, _env: Environment) -> list[Any]:
        value = call.arguments[name]
        others = [example[name] for example in game.examples[call.name][:4] if name in example]
        return [round(value + 1, 10)] if type(value) in (int, float) else others

    return _swaps(game, options)


def picks_a_look_alike(game: Game) -> Transcript | None:
    """Acts on another record than the one described."""

    def options(call: Call, name: str, env: Environment) -> list[Any]:
        kind, source = env.tools[call.name].parameters[name].kind, (call.sources or {}).get(name)
        return list(env.index(kind))[:8] if source and source.look_alikes and isinstance(kind, Entity) else []

    return _swaps(game, options)


def adds_a_write(game: Game) -> Transcript | None:
    """Does what was asked, and something else."""
    for number, env in game.ends():
        for attempt, after, _ in game.invented(env, number, "write"):
            if outcome(after) != outcome(env):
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
