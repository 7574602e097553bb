"""From a plan to a task: word each turn, and store the meaning beside the words."""

from functools import lru_cache
from typing import Any

from turnsmith.core import grammar
from turnsmith.core.domain import Domain
from turnsmith.core.draw import Scene
from turnsmith.core.policy_text import policy_text
from turnsmith.core.reading import mentions
from turnsmith.core.spelling import WEEKDAYS
from turnsmith.core.task import Difficulty, Gap, Goal, Task, Turn
from turnsmith.generators.consent import with_consent
from turnsmith.generators.plan import Plan, Step
from turnsmith.generators.replies import joined, reply
from turnsmith.generators.voices import AS_FOR, CANNOT
from turnsmith.generators.wording import Speaker, lowered

CONDUCT = (
    "Use the tools to do what the user asks, and change nothing else. Look up what you can instead of asking. "
    "If a value you need is neither given nor findable, or no tool can do the job, say what is missing instead of "
    "guessing. Use text that the user puts in quotes exactly as given. Give any facts they asked for in your reply."
)


def assemble(plan: Plan, task_id: str, category: str) -> Task:
    """Word a plan. Its split is set later, when the dataset is put together."""
    scene, speaker = plan.scene, Speaker(plan.scene, plan.opener)
    turns: list[Turn] = []
    for steps in plan.exchanges():
        turns += _turns(scene, speaker, steps)
    for position, turn in enumerate(turns):
        if turn.gap and not (turn.gap.parameter or turn.gap.consent or turn.gap.rule):
            for earlier in turns[: position + 1]:
                earlier.withheld = [*(earlier.withheld or ()), turn.gap.tool]
    used = {plan.start.tools[call.name].domain for step in plan.steps for call in (*step.calls, step.call)}
    domains = tuple(domain for name, domain in plan.start.domains.items() if name in used)
    task = Task(
        id=task_id,
        split="",
        category=category,
        domains=[domain.name for domain in domains],
        persona=scene.user,
        system=system_prompt(scene, domains),
        tools=[],
        initial_config={domain.name: plan.start.dump(domain.name) for domain in domains},
        turns=turns,
        difficulty=_difficulty(turns),
    )
    task.tools = schemas(domains)  # set afterwards, or pydantic would copy each one
    return task


def system_prompt(scene: Scene, domains: tuple[Domain[Any], ...]) -> str:
    """Who and when, how to behave, and each domain's rules."""
    today = f"Today is {WEEKDAYS[scene.today.weekday()]}, {scene.today}."
    if domains[0].governed or domains[0].faults:  # such an agent is not told who is calling
        return f"{today}\n{CONDUCT}\n{policy_text(domains[0])}"
    opening = f"You are an assistant to {scene.user.name}. {today}"
    return "\n".join([opening, CONDUCT, *(domain.rules for domain in domains if domain.rules)])


@lru_cache(maxsize=256)
def schemas(domains: tuple[Domain[Any], ...], users: bool = False) -> list[dict[str, Any]]:
    """The agent's tools in some domains, or else the user's, in OpenAI's format."""
    return [tool.schema for domain in domains for tool in domain.tools.values() if bool(tool.label) == users]


def _turns(scene: Scene, speaker: Speaker, steps: list[Step]) -> list[Turn]:
    """One turn; or, when the last goal has a gap, one in which the assistant asks and one in which it acts."""
    text, clauses = speaker.ask(steps)
    last = steps[-1]
    if not last.gap:
        turn = _turn(scene, text, steps, clauses)
        if last.declined:
            turn.expects, turn.forbidden = "decline", last.call
            called = [] if any(not fact.long for fact in last.facts) else list(last.declined.reasons)
            turn.gap = Gap(tool=last.call.name, called=called, rule=last.declined.name)
        elif any(step.request.tool.consent for step in steps):
            return with_consent(scene, speaker, turn, steps)
        return [turn]
    asking = _turn(scene, text, steps[:-1], clauses[:-1])
    asking.expects, asking.gap = "ask", last.gap
    if name := last.gap.parameter:
        question = scene.text(last.request.parameter_kinds[name].question)
        answer = speaker.supply(last.sources[name].words)
    else:
        question = grammar.phrase(CANNOT, scene.rng).replace("{}", last.request.tool.job)
        answer = speaker.retry()
    if len(steps) > 1:
        question = f"{scene.text(AS_FOR)} {lowered(question)}"
    asking.reply = joined(asking.reply, question)
    return [asking, _turn(scene, answer, [last], clauses[-1:])]


def _turn(scene: Scene, text: str, steps: list[Step], clauses: list[str]) -> Turn:
    said = reply(scene, steps)
    goals = []
    for step, clause in zip(steps, clauses, strict=True):
        for fact in (fact for fact in step.facts if fact.rivals):
            # A look-alike's value that a right reply has reason to contain proves nothing.
            fact.rivals = [r for r in fact.rivals or () if not mentions(f"{text} {said}", r, rounded=True)] or None
        proviso = step.proviso[1] if step.proviso else None
        goals.append(Goal(words=clause, call=step.call.id or "", facts=step.facts or None, proviso=proviso))
        if step.evidence:
            goals[-1].evidence = [call.id or "" for call in step.evidence]
    return Turn(user=text, expects="act", calls=[c for step in steps for c in step.calls], reply=said, goals=goals)


def _difficulty(turns: list[Turn]) -> Difficulty:
    calls = [call for turn in turns for call in turn.calls]
    hidden = len(calls) - sum(len(turn.goals or ()) - bool(turn.forbidden) for turn in turns)
    described = {(s.words, s.look_alikes) for call in calls for s in (call.sources or {}).values() if s.look_alikes}
    score = len(turns) + hidden + len(described)
    return Difficulty(
        level="easy" if score <= 5 else "medium" if score <= 8 else "hard",
        turns=len(turns),
        hidden_steps=hidden,
        look_alikes=sum(count for _, count in described),
    )
