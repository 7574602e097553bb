"""An agent that does nothing fails, and no fact asked for is already in the question."""

from collections.abc import Iterator

from turnsmith.validators.replay import Finding, Moment, Replay


def check(replay: Replay) -> Iterator[Finding]:
    for number, turn in enumerate(replay.task.turns):
        if turn.expects == "act" and not turn.calls:
            yield number, "the turn asks for nothing"
    replay.require_meaning()
    for moment in replay.moments:
        if not moment.goal or moment.refused:
            continue
        facts = moment.goal.facts or []
        if not facts and not _changes_state(moment):
            yield moment.turn, f"{moment.call.name} neither changes anything nor answers a question"
        for fact in facts if moment.call is not replay.task.turns[moment.turn].forbidden else ():
            if not fact.long and fact.given_in(moment.words):
                yield moment.turn, f"the answer {fact.value!r} is already in the question"


def _changes_state(moment: Moment) -> bool:
    return (
        moment.tool is not None and moment.before.states[moment.tool.domain] != moment.after.states[moment.tool.domain]
    )
