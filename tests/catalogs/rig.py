"""A small catalog, and scripted agents. They show that a strategy works, and nothing about any model."""

import json
import re
from random import Random

from tests.players import CATALOG, Game, outcome
from turnsmith.core.client import Completion
from turnsmith.core.environment import Environment
from turnsmith.core.task import tool_name
from turnsmith.evaluator.episode import Episode, Rules, as_tool_call
from turnsmith.evaluator.scoring import score
from turnsmith.evaluator.strategies import Strategist


def row(category, tool, name, about, method="GET", **required):
    parameters = [{"name": key, "type": "STRING", "description": "", "default": v} for key, v in required.items()]
    return {
        "category_name": category,
        "tool_name": tool,
        "api_name": name,
        "api_description": about,
        "required_parameters": parameters,
        "optional_parameters": [],
        "method": method,
    }


ROWS = [
    row("Weather", " Sky Watch", "getForecast", "Returns the weather forecast for a city.", city="Oslo"),
    row("Weather", " Sky Watch", "Pollen", "Get the pollen count.", city="Oslo"),
    row("Weather", "Tides", "High tide", "Get the time of high tide at a harbour.", harbour="Bergen"),
    row("Finance", "Coins", "Convert", "Converts money between currencies.", amount="20", to="NOK"),
    row("Finance", "Coins", "Pay", "Send a payment.", "POST", to="Kari"),
    row("Food", "Cookbook", "Recipes", "Search recipes by ingredient.", ingredient="cod"),
]
FORECAST, TIDE, PAY = "getforecast_for_sky_watch", "high_tide_for_tides", "pay_for_coins"


def many_rows(tools=120):
    things = ["tide", "stock", "recipe", "flight", "song", "parcel", "job", "hotel", "film", "match", "coin", "book"]
    return [
        row(f"Field {n % 12}", f"Service {n}", f"{part} {n}", f"Get the {part} of {things[n % 11]} {n}.", id=f"{n}x")
        for n in range(tools)
        for part in ("history", "price", "reviews", "owner")
    ]


def write_lines(path, rows):
    path.write_text("".join(json.dumps(entry) + "\n" for entry in rows), "utf-8")
    return path


def calling(tool, /, **arguments):
    return {"content": None, "tool_calls": [as_tool_call(tool, arguments)]}


def options_in(messages):
    """What an agent of AnyTool's hierarchy has been given to choose from."""
    return re.findall(r"^- (.+?): ", messages[-1]["content"].partition("To choose from:")[2], re.MULTILINE)


class Fallible:
    """Follows the reference a call at a time, but now and then makes a wrong read or a wrong write in its place.

    It notices most wrong writes once it has seen their result. It then gives up if it may, and otherwise carries on.
    """

    def __init__(self, game, errs=0.2, notices=0.8):
        self.game, self.errs, self.notices, self.wrong, self.wrong_writes = game, errs, notices, [], 0

    def __call__(self, task, episode):
        turn, made, rng = task.turns[episode.turn], episode.transcript.turns[-1].calls, self.game.rng
        slipped = made and made[-1] in self.wrong and episode.env.tools[made[-1].name].effect == "write"
        if slipped and rng.random() < self.notices and "give_up" in map(tool_name, episode.tools):
            return Completion(calling("give_up", reason="That was not asked for."))
        done = 0
        for call in made:
            done += [(call.name, call.arguments)] == [(c.name, c.arguments) for c in turn.calls[done : done + 1]]
        if done == len(turn.calls):
            return Completion({"content": turn.reply})
        if rng.random() < self.errs:
            effect = rng.choice(["read", "write"])
            for attempt, _, _ in self.game.invented(episode.env, episode.turn, effect):
                if attempt.name not in {call.name for call in task.calls()}:
                    self.wrong.append(attempt)
                    self.wrong_writes += effect == "write"
                    return Completion(calling(attempt.name, **attempt.arguments))
        return Completion(calling(turn.calls[done].name, **turn.calls[done].arguments))


def contest(game, strategy, **temper):
    """Whether a fallible agent passes, whether its live state is that of its transcript alone, and its record."""
    task = game.task
    agent = Strategist(Fallible(Game(task, game.domains, Random(task.id), game.examples), **temper), strategy)
    episode, requests = Episode(task, CATALOG, Rules(max_steps=strategy.budget + 1)), 0
    while not episode.done:
        completion = agent(task, episode)
        requests += completion.requests
        if not episode.done:
            episode.step(completion.message)
    replayed = Environment.start(task, CATALOG)
    for call in (call for turn in episode.transcript.turns for call in turn.calls):
        replayed.call(call.name, call.arguments)
    clean = outcome(replayed) == outcome(episode.env)
    return score(task, episode.transcript, CATALOG).passed, clean, requests, agent.search()
