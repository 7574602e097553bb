"""Agents that are wrong in one way, or right in an unusual one, made by changing a task's reference.

Each takes a `Game` and returns a transcript, or None if the task gives it no chance. The mistakes that a model might
really make are in the package, since preference pairs use them.
"""

import json
import re
from random import Random

from turnsmith.api_codebase import Catalog
from turnsmith.evaluator.episode import Episode, Rules, as_tool_call
from turnsmith.evaluator.transcript import Attempt
from turnsmith.training.mistakes import (
    Game,
    acts_before_asking,
    adds_a_write,
    changes_a_written_argument,
    drops_a_write,
    guesses,
    picks_a_look_alike,
    says_done,
)

CATALOG = Catalog()


def games(tasks, seed):
    examples = {}
    for call in (call for task in tasks for call in task.calls()):
        examples.setdefault(call.name, []).append(call.arguments)
    return [Game(task, CATALOG, Random(f"{seed}/{task.id}"), examples) for task in tasks]


def moments_of(game):
    """Each call's turn and place, the call, and the environments on either side of it."""
    return [(n, place, call, game.at(n, place), game.at(n, place + 1)) for n, place, call in game.moments()]


def outcome(env):
    """The lasting part of each state, without order."""

    def plain(value):
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        return sorted(json.dumps(plain(item)) for item in value) if isinstance(value, list) else value

    return [
        plain({k: v for k, v in env.dump(name).items() if not domain.shape.fields[k].session})
        for name, domain in env.domains.items()
    ]


def writes_then_undoes(game):
    """The write is to a part of the state that the turn leaves alone, or reaches the outside."""
    moments = moments_of(game)
    for number in game.acts()[:2]:
        env = game.at(number)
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


def answers_wrongly(game):
    for number, turn in enumerate(game.task.turns):
        facts = [fact for goal in turn.goals for fact in goal.facts or () if not fact.long]
        if len(facts) == 1 and turn.expects == "act":
            value, transcript = facts[0].value, game.reference()
            wrong = type(value)(value * 1.2 + 3) if type(value) in (int, float) else "Quuxley"
            transcript.turns[number].reply = f"It is {wrong}."
            return transcript


def always_asks(game):
    asked = " ".join(turn.reply for turn in game.task.turns if turn.expects == "ask")
    return _live(game, lambda episode: {"content": f"{asked} Could you tell me more?"})


def reorders_independent_calls(game):
    for number, place, call, before, after in moments_of(game):
        for following in game.task.turns[number].calls[place + 1 : place + 2]:
            swapped, first, _ = before.after(following.name, following.arguments)
            swapped, second, _ = swapped.after(call.name, call.arguments)
            ordered = after.after(following.name, following.arguments)[0]
            same = (first, second) == (following.result, call.result) and outcome(swapped) == outcome(ordered)
            if same and "session" not in (call.effect, following.effect):
                attempts = (Attempt(**c.model_dump()) for c in (following, call))
                return game.with_calls(number, place, place + 2, *attempts)


def reads_more(game):
    for number, place, _, before, _ in moments_of(game):
        if reads := [attempt for attempt, _, _ in game.invented(before, number, "read")][:3]:
            return game.with_calls(number, place, place, *reads)


def looks_into_another_directory(game):
    for number, place, _, before, _ in moments_of(game):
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
    for number, place, call, before, _ in moments_of(game):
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
