"""Playing one episode to its end and recording it."""

import time
from collections.abc import Callable

from pydantic_core import to_json

from turnsmith.core.client import ServerFault
from turnsmith.core.environment import Domains
from turnsmith.core.errors import ToolCrash
from turnsmith.core.task import Query, Task
from turnsmith.evaluator.agents import Agent, NoPrediction
from turnsmith.evaluator.conversations import as_one_turn
from turnsmith.evaluator.episode import Episode, Rules
from turnsmith.evaluator.modes import restaged, ticket
from turnsmith.evaluator.replaying import Drift
from turnsmith.evaluator.runs import Reference, Result
from turnsmith.evaluator.scoring import score
from turnsmith.evaluator.simulated_user import UserFault
from turnsmith.evaluator.strategies import Strategist
from turnsmith.evaluator.users import AbsentUser, User, default_user
from turnsmith.evaluator.verdict import Matches, Outcome, TurnScore

LONGEST_RESULT = 2000
"""Characters of a tool's result that a run keeps. The rest can be had by replaying the calls."""
USER_RETRIES = 2
"""How often an episode that the simulated user spoils is played again."""


def run_episode(
    task: Task, trial: int, agent: Agent, domains: Domains, rules: Rules, users: Callable[[Task], User] = default_user
) -> Result:
    """An episode's result, whatever the agent, the user or their servers do."""
    task = restaged(task, domains, rules.mode, rules.policy)
    user = AbsentUser(ticket(task)) if rules.mode == "no-user" else users(task)
    turns = task.turns if user.scripted else [as_one_turn(task)]
    result = Result(
        id=task.id,
        trial=trial,
        passed=False,
        groups={
            "category": [task.category],
            "domain": task.domains,
            "persona": [task.persona.style] if task.persona else [],
            "actions": [f"{sum(call.effect == 'write' for call in task.calls()):02}"],
            "difficulty": [task.difficulty.level] if task.difficulty else [],
        },
        turns=[TurnScore(passed=False) for _ in turns],
        reference=[
            Reference(user=t.user, calls=[Query(name=c.name, arguments=c.arguments) for c in t.calls], reply=t.reply)
            for t in turns
        ],
        matches=Matches(reference=sum(1 for _ in task.calls())),
    )
    try:
        episode = play(task, agent, result, lambda: Episode(task, domains, rules, trial, user))
        scored = score(task, episode.transcript, domains, replay_history=rules.replay_history)
        result.messages = episode.messages if scored.passed else None
    except NoPrediction:
        result.missing = True
    except (ServerFault, ToolCrash, Drift, UserFault) as error:
        result.error = str(error)
    else:
        result.passed, result.turns, result.matches = scored.passed, scored.turns, scored.matches
        record(result, episode, agent)
    result.seconds = round(result.seconds, 4)
    return result


def record(result: Result, episode: Episode, agent: Agent) -> None:
    """Add to a result what the scorer does not replay, and shorten what is long."""
    if isinstance(agent, Strategist):
        result.search = agent.search()
    for number, played in enumerate(episode.transcript.turns):
        for call in played.outside:
            refused, origin = call.origin == "refused", call.origin if call.offered else None
            made = Outcome(name=call.name, arguments=call.arguments, result=call.result, refused=refused, origin=origin)
            result.turns[min(number, len(result.turns) - 1)].calls.append(made)
    for outcome in (outcome for turn in result.turns for outcome in turn.calls):
        if len(text := to_json(outcome.result)) > LONGEST_RESULT:
            outcome.result = text[:LONGEST_RESULT].decode(errors="ignore") + "…"


def play(task: Task, agent: Agent, result: Result, begin: Callable[[], Episode]) -> Episode:
    """An episode played to its end, with its costs and those of any spoilt ones added to the result."""
    while True:
        try:
            episode = begin()
            while not episode.done:
                began = time.perf_counter()
                completion = agent(task, episode)
                result.seconds += time.perf_counter() - began - completion.queued
                result.requests += completion.requests
                result.input_tokens += completion.input_tokens
                result.output_tokens += completion.output_tokens
                if not episode.done:  # an agent with a budget may have run out
                    episode.step(completion.message)
            return episode
        except UserFault as fault:
            result.user_faults.append(str(fault))
            if len(result.user_faults) > USER_RETRIES:
                raise UserFault(f"The simulated user spoilt each of {USER_RETRIES + 1} tries: {fault}") from None
