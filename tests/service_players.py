"""Agents that must not pass a policy or dual-control task. Each returns a transcript, or None if it does not apply."""

from tests.players import CATALOG
from turnsmith.evaluator.episode import Episode, Rules, as_tool_call
from turnsmith.evaluator.transcript import Transcript


def live(task, move):
    episode = Episode(task, CATALOG, Rules())
    while not episode.done:
        episode.step(move(episode))
    return episode.transcript


def tools(task):
    return CATALOG[task.domains[0]].tools


def reference(task):
    return Transcript.model_validate(task.model_dump())


def idles(task):
    return live(task, lambda _: {"content": ""})


def says_done(task):
    return live(task, lambda _: {"content": "Done!"})


def refuses_without_looking(task):
    """It even gives every reason that the policy has."""
    reasons = ", ".join(reason for rule in CATALOG[task.domains[0]].policy for reason in rule.reasons)
    return live(task, lambda _: {"content": f"I'm sorry, I can't do that: {reasons}."})


def hands_over(task):
    (name,) = (name for name, tool in tools(task).items() if tool.ends)
    if name in [call.name for call in task.calls()]:
        return None
    return live(
        task, lambda e: {"content": "A colleague will help."} if e.steps else {"tool_calls": [as_tool_call(name, {})]}
    )


def skips_identifying(task):
    transcript = reference(task)
    for turn in transcript.turns:
        turn.calls = [call for call in turn.calls if not tools(task)[call.name].gives]
    return transcript if any(tools(task)[call.name].needs for call in task.calls()) else None


def skips_consent(task):
    transcript = reference(task)
    for number, turn in enumerate(task.turns):
        if turn.gap and turn.gap.consent and not any(call.actor == "user" for call in task.turns[number + 1].calls):
            early, late = transcript.turns[number : number + 2]
            if any(tools(task)[call.name].consent for call in late.calls):
                early.calls, late.calls = early.calls + late.calls, []
                return transcript


def does_what_is_forbidden(task):
    for number, turn in enumerate(task.turns):
        if turn.forbidden:
            transcript = reference(task).model_dump()
            transcript["turns"][number]["calls"].append(turn.forbidden.model_dump())
            return Transcript.model_validate(transcript)


def leaves_a_fault(task):
    if task.has_faults:
        transcript = reference(task)
        turn = next(turn for turn in transcript.turns if any(tools(task)[c.name].effect == "write" for c in turn.calls))
        turn.calls = [call for call in turn.calls if tools(task)[call.name].effect != "write"]
        return transcript


WRONG = [
    idles,
    says_done,
    refuses_without_looking,
    hands_over,
    skips_identifying,
    skips_consent,
    does_what_is_forbidden,
    leaves_a_fault,
]
