"""Agents that are wrong in one way, or right in an unusual one, made by changing a task's reference.

Each takes a `Game` and returns a transcript, or None if the task gives it no chance. Whether an outcome differs is
judged here by `outcome`, which shares no code with the scorer.
"""

import json
import re
from dataclasses import dataclass
from random import Random

from turnsmith.api_codebase import Catalog
from turnsmith.core.environment import Environment
from turnsmith.core.kinds import Entity
from turnsmith.core.task import Task
from turnsmith.evaluator.episode import Episode, Rules, as_tool_call
from turnsmith.evaluator.transcript import Attempt, Transcript

CATALOG = Catalog()


@dataclass
class Game:
    task: Task
    rng: Random
    examples: dict
    """Arguments that each tool has been called with, in any task."""

    def reference(self):
        return Transcript.model_validate(self.task.model_dump())

    def moments(self):
        """Each call's turn and place, the call, and the environments before and after it, in a random order."""
        env, found = Environment.start(self.task, CATALOG), []
        for number, turn in enumerate(self.task.turns):
            for place, call in enumerate(turn.calls):
                before, env = env, env.after(call.name, call.arguments)[0]
                found.append((number, place, call, before, env))
        return self.rng.sample(found, len(found))

    def writes(self):
        return [moment for moment in self.moments() if moment[2].effect == "write" and not moment[2].refused]

    def invented(self, env, number, effect):
        """Calls that succeed, with what they lead to."""
        withheld = self.task.turns[number].withheld or ()
        offered = {tool["function"]["name"] for tool in self.task.tools}.difference(withheld)
        names = [n for n, tool in env.tools.items() if tool.effect == effect and n in self.examples and n in offered]
        for name in self.rng.sample(names, len(names)):
            arguments = dict(self.rng.choice(self.examples[name]))
            for key, parameter in env.tools[name].parameters.items():
                if isinstance(parameter.kind, Entity) and not parameter.is_list and key in arguments:
                    arguments[key] = self.rng.choice(list(env.index(parameter.kind)) or [None])
            after, result, refused = env.after(name, arguments)
            if not refused:
                yield Attempt(name=name, arguments=arguments), after, result

    def ends(self):
        """Each act turn, with the environment at its end."""
        last = {number: after for number, _, _, _, after in sorted(self.moments(), key=lambda m: m[:2])}
        ends = [(number, env) for number, env in last.items() if self.task.turns[number].expects == "act"]
        return self.rng.sample(ends, len(ends))

    def with_calls(self, number, start, stop, *attempts):
        transcript = self.reference()
        transcript.turns[number].calls[start:stop] = attempts
        return transcript

    def differs(self, transcript):
        """Whether the states differ from the reference's at the end of some turn."""
        envs = [Environment.start(self.task, CATALOG) for _ in range(2)]
        for turns in zip(self.task.turns, transcript.turns, strict=True):
            for env, turn in zip(envs, turns, strict=True):
                for call in turn.calls:
                    env.call(call.name, call.arguments)
            if outcome(envs[0]) != outcome(envs[1]):
                return True
        return False


def games(tasks, seed):
    examples = {}
    for call in (call for task in tasks for call in task.calls()):
        examples.setdefault(call.name, []).append(call.arguments)
    return [Game(task, Random(f"{seed}/{task.id}"), examples) for task in tasks]


def outcome(env):
    def plain(value):
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        return sorted(json.dumps(plain(item)) for item in value) if isinstance(value, list) else value

    return [
        plain({k: v for k, v in env.dump(name).items() if not domain.shape.fields[k].session})
        for name, domain in env.domains.items()
    ]


def drops_a_write(game):
    for number, place, *_ in game.writes():
        if game.differs(transcript := game.with_calls(number, place, place + 1)):
            return transcript


def _swaps(game, options):
    for number, place, call, before, _ in game.writes():
        for name in call.arguments:
            for value in options(call, name, before):
                changed = Attempt(name=call.name, arguments=call.arguments | {name: value})
                transcript = game.with_calls(number, place, place + 1, changed)
                if not before.after(changed.name, changed.arguments)[2] and game.differs(transcript):
                    return transcript


def changes_a_written_argument(game):
    def options(call, name, _env):
        value = call.arguments[name]
        others = [example[name] for example in game.examples[call.name][:4] if name in example]
        return [value + 1] if type(value) in (int, float) else others

    return _swaps(game, options)


def picks_a_look_alike(game):
    def options(call, name, env):
        kind = env.tools[call.name].parameters[name].kind
        return list(env.index(kind))[:8] if call.sources[name].look_alikes else []

    return _swaps(game, options)


def adds_a_write(game):
    for number, env in game.ends():
        for attempt, after, _ in game.invented(env, number, "write"):
            if outcome(after) != outcome(env):
                return game.with_calls(number, 999, 999, attempt)


def writes_then_undoes(game):
    """The write is to a part of the state that the turn leaves alone, or reaches the outside."""
    moments = game.moments()
    for number, env in game.ends()[:2]:
        touched = {
            part for n, _, _, before, after in moments if number - 1 <= n <= number for part in _parts(before, after)
        }
        for attempt, after, result in game.invented(env, number, "write"):
            parts = _parts(env, after)
            if outcome(after) == outcome(env) or (parts & touched and not env.tools[attempt.name].outward):
                continue
            known = attempt.arguments | (result if isinstance(result, dict) else {})
            for name, tool in env.tools.items():
                arguments = {key: known[key] for key in tool.parameters if key in known}
                if tool.effect == "write" and outcome(after.after(name, arguments)[0]) == outcome(env):
                    return game.with_calls(number, 999, 999, attempt, Attempt(name=name, arguments=arguments))


def _parts(before, after):
    changed = [name for name in before.states if before.states[name] is not after.states[name]]
    return {
        (name, key) for name in changed for key, value in before.dump(name).items() if after.dump(name)[key] != value
    }


def says_done(game):
    return Transcript(id=game.task.id, turns=[{"reply": "Done!"} for _ in game.task.turns])


def answers_wrongly(game):
    for number, turn in enumerate(game.task.turns):
        facts = [fact for goal in turn.goals for fact in goal.facts or () if not fact.long]
        if len(facts) == 1 and turn.expects == "act":
            value, transcript = facts[0].value, game.reference()
            wrong = type(value)(value * 1.2 + 3) if type(value) in (int, float) else "Quuxley"
            transcript.turns[number].reply = f"It is {wrong}."
            return transcript


def acts_before_asking(game):
    for number, turn in enumerate(game.task.turns):
        if turn.expects == "ask":
            transcript = game.reference()
            transcript.turns[number].calls += transcript.turns[number + 1].calls
            transcript.turns[number + 1].calls = []
            return transcript


def guesses(game):
    for number, turn in enumerate(game.task.turns):
        if turn.gap and turn.gap.parameter:
            *lookups, call = game.task.turns[number + 1].calls
            guess = Attempt(name=call.name, arguments=call.arguments | {turn.gap.parameter: turn.gap.alternative})
            transcript = game.with_calls(number, 999, 999, *(Attempt(**c.model_dump()) for c in lookups), guess)
            transcript.turns[number].reply = "Done."
            return transcript


def always_asks(game):
    asked = " ".join(turn.reply for turn in game.task.turns if turn.expects == "ask")
    return _live(game, lambda episode: {"content": f"{asked} Could you tell me more?"})


def reorders_independent_calls(game):
    for number, place, call, before, after in game.moments():
        for following in game.task.turns[number].calls[place + 1 : place + 2]:
            swapped, first, _ = before.after(following.name, following.arguments)
            swapped, second, _ = swapped.after(call.name, call.arguments)
            ordered = after.after(following.name, following.arguments)[0]
            same = (first, second) == (following.result, call.result) and outcome(swapped) == outcome(ordered)
            if same and "session" not in (call.effect, following.effect):
                attempts = (Attempt(**c.model_dump()) for c in (following, call))
                return game.with_calls(number, place, place + 2, *attempts)


def reads_more(game):
    for number, place, _, before, _ in game.moments():
        if reads := [attempt for attempt, _, _ in game.invented(before, number, "read")][:3]:
            return game.with_calls(number, place, place, *reads)


def looks_into_another_directory(game):
    for number, place, _, before, _ in game.moments():
        if "filesystem" in before.states and game.task.variant != "simple":
            (parameter,) = before.tools["change_directory"].parameters.values()
            home = next(iter(before.call("get_working_directory", {})[0].values()))
            away = game.rng.choice([folder for folder in before.index(parameter.kind) if folder != home])
            there, back = (Attempt(name="change_directory", arguments={parameter.name: path}) for path in (away, home))
            return game.with_calls(number, place, place, there, Attempt(name="list_folder"), back)


def spells_numbers_as_floats(game):
    transcript, changed = game.reference(), False
    for turn in transcript.turns:
        for call in turn.calls:
            changed |= any(type(value) is int for value in call.arguments.values())
            call.arguments = {name: float(v) if type(v) is int else v for name, v in call.arguments.items()}
        turn.reply = re.sub(r"(\$[\d,]*\d)(?![.,]?\d)", r"\1.00", turn.reply)
    return transcript if changed else None


def asks_to_confirm(game):
    def move(episode):
        turn, played = game.task.turns[episode.turn], episode.transcript.turns[-1]
        if turn.expects == "act" and any(call.effect == "write" for call in turn.calls) and episode.steps == 0:
            return {"content": "Shall I go ahead with that?"}
        if turn.calls and not played.calls:
            return {"tool_calls": [as_tool_call(call.name, call.arguments) for call in turn.calls]}
        return {"content": turn.reply}

    transcript = _live(game, move)
    return transcript if any(call.effect == "write" for call in game.task.calls()) else None


def recovers_from_a_refusal(game):
    for number, place, call, before, _ in game.moments():
        early = (later for later in game.task.turns[number].calls[place + 1 :] if call.effect != "read")
        broken = ({**call.arguments, name: "no such thing"} for name in call.arguments)
        for name, arguments in [*((c.name, c.arguments) for c in early), *((call.name, a) for a in broken)]:
            if before.after(name, arguments)[2]:
                return game.with_calls(number, place, place, Attempt(name=name, arguments=arguments))


def _live(game, move):
    episode = Episode(game.task, CATALOG, Rules())
    while not episode.done:
        episode.step(move(episode))
    return episode.transcript


WRONG = [
    drops_a_write,
    changes_a_written_argument,
    picks_a_look_alike,
    adds_a_write,
    writes_then_undoes,
    says_done,
    answers_wrongly,
    acts_before_asking,
    guesses,
    always_asks,
]
RIGHT = [
    reorders_independent_calls,
    reads_more,
    looks_into_another_directory,
    spells_numbers_as_floats,
    asks_to_confirm,
    recovers_from_a_refusal,
]
