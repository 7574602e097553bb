"""Playing one episode to its end and recording it."""

import time

from pydantic_core import to_json

from turnsmith.core.client import ServerFault
from turnsmith.core.environment import Domains
from turnsmith.core.errors import ToolCrash
from turnsmith.core.task import Query, Task
from turnsmith.evaluator.agents import Agent, NoPrediction
from turnsmith.evaluator.episode import Episode, Rules
from turnsmith.evaluator.runs import Reference, Result
from turnsmith.evaluator.scoring import Drift, score
from turnsmith.evaluator.verdict import Matches, TurnScore

LONGEST_RESULT = 2000
"""Characters of a tool's result that a run keeps. The rest can be had by replaying the calls."""


def run_episode(task: Task, trial: int, agent: Agent, domains: Domains, rules: Rules) -> Result:
    """An episode's result, whatever the agent or its server does."""
    result = Result(
        id=task.id,
        trial=trial,
        passed=False,
        groups={
            "category": [task.category],
            "domain": task.domains,
            "persona": [task.persona.style] if task.persona else [],
            "difficulty": [task.difficulty.level] if task.difficulty else [],
        },
        turns=[TurnScore(passed=False) for _ in task.turns],
        reference=[
            Reference(user=t.user, calls=[Query(name=c.name, arguments=c.arguments) for c in t.calls], reply=t.reply)
            for t in task.turns
        ],
        matches=Matches(reference=sum(1 for _ in task.calls())),
    )
    episode = Episode(task, domains, rules, trial)
    try:
        while not episode.done:
            began = time.perf_counter()
            completion = agent(task, episode)
            result.seconds += time.perf_counter() - began - completion.queued
            result.requests += 1
            result.input_tokens += completion.input_tokens
            result.output_tokens += completion.output_tokens
            episode.step(completion.message)
        scored = score(task, episode.transcript, domains, replay_history=rules.replay_history)
    except NoPrediction:
        result.missing = True
    except (ServerFault, ToolCrash, Drift) as error:
        result.error = str(error)
    else:
        result.passed, result.turns, result.matches = scored.passed, scored.turns, scored.matches
        for outcome in (outcome for turn in result.turns for outcome in turn.calls):
            if len(text := to_json(outcome.result)) > LONGEST_RESULT:
                outcome.result = text[:LONGEST_RESULT].decode(errors="ignore") + "…"
    result.seconds = round(result.seconds, 4)
    return result
