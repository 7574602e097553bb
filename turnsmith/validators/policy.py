"""The reference keeps to the policy, and what it declines is forbidden by the rule that it names, and by no other."""

from collections.abc import Iterator

from turnsmith.core.reading import agrees
from turnsmith.validators.replay import Finding, Replay


def check(replay: Replay) -> Iterator[Finding]:
    if not any(domain.governed for domain in replay.start.domains.values()):
        return
    turns = replay.task.turns
    for moment in replay.moments:
        tool, turn = moment.tool, turns[moment.turn]
        if tool is None or moment.refused:
            continue
        for condition in moment.before.unmet(tool.name):
            yield moment.turn, f"{tool.name} is called before '{condition.name}' holds"
        broken = moment.before.breaches(tool.name, moment.call.arguments)
        expected = [turn.gap.rule] if moment.call is turn.forbidden and turn.gap else []
        if [rule.name for rule in broken] != expected:
            yield moment.turn, f"{tool.name} breaks the rules {[rule.name for rule in broken]}, and not {expected}"
        elif moment.goal:
            rules = broken or [rule for rule in replay.start.domains[tool.domain].policy if tool.name in rule.tools]
            made = [replay.by_id[call].call.name for call in moment.goal.evidence or () if call in replay.by_id]
            for read in {fact.partition(".")[0] for rule in rules for fact in rule.evidence}.difference(made):
                yield moment.turn, f"{tool.name} is decided without {read}, which the policy depends on"
        if tool.consent and moment.call is not turn.forbidden:
            asked = turns[moment.turn - 1] if moment.turn else None
            if not (
                asked and asked.gap and asked.gap.consent and asked.gap.named_in(asked.reply) and agrees(turn.user)
            ):
                yield moment.turn, f"{tool.name} is called without the user's consent"
