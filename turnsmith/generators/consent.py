"""The turns of an exchange in which the assistant must describe its writes and get a yes before making them."""

import re

from turnsmith.core import grammar
from turnsmith.core.draw import Scene
from turnsmith.core.reading import has_words
from turnsmith.core.shape import leaves
from turnsmith.core.task import Call, Gap, Turn
from turnsmith.generators.plan import Step
from turnsmith.generators.replies import joined, reply, tell
from turnsmith.generators.voices import CONFIRM
from turnsmith.generators.wording import Speaker

_VERBS = re.compile(r"^\s*(?:\w+: )?(\[[a-z |]+\]|[a-z]+)", re.MULTILINE)
"""The start of each phrasing that is a command."""


def with_consent(scene: Scene, speaker: Speaker, whole: Turn, steps: list[Step]) -> list[Turn]:
    """Split a turn: the reads and a question; perhaps a change of mind and the question again; then the writes."""
    writes = [step for step in steps if step.request.tool.consent]
    start = steps.index(writes[0])
    later = [step.call for step in steps[start:]]
    early = [call for call in whole.calls if not any(call is goal for goal in later)]
    goals = whole.goals or []
    said = reply(scene, steps[:start])
    turns = [_asking(scene, whole.user, early, [step.first_thought or step for step in writes])]
    turns[0].goals, turns[0].reply = goals[:start], joined(said, turns[0].reply)
    if (thought := writes[0].first_thought) and thought.slip:
        name, wrong = thought.slip
        right = writes[0].sources[name].words
        # A lookup that needs the new words cannot be made before they are said.
        needs = [any(s.words and not has_words(whole.user, s.words) for s in (c.sources or {}).values()) for c in early]
        turns[0].calls = [call for call, late in zip(early, needs, strict=True) if not late]
        delayed = [call for call, late in zip(early, needs, strict=True) if late]
        turns.append(_asking(scene, speaker.reconsider(right, wrong), delayed, writes))
    done = reply(scene, steps[start:], preconditions=False)
    return [*turns, Turn(user=speaker.agree(), expects="act", calls=later, reply=done, goals=goals[start:])]


def _asking(scene: Scene, user: str, calls: list[Call], writes: list[Step]) -> Turn:
    actions = [tell(scene, step, step.request.confirms or step.request.tool.job) for step in writes]
    listed = grammar.listing([action[:1].lower() + action[1:].rstrip(".") for action in actions])
    tool = writes[0].request.tool
    # An agent may describe the action in the tool's words, in the user's, or by the things that it is about.
    request, values = writes[0].request, [value for _, value in leaves(writes[0].arguments) if isinstance(value, str)]
    verbs = " ".join(_VERBS.findall(request.asks))
    called = [*dict.fromkeys([*grammar.stems(f"{tool.name} {tool.job} {request.confirms} {verbs}"), *values])]
    question = grammar.phrase(CONFIRM, scene.rng).replace("{}", listed)
    gap = Gap(tool=tool.name, called=called, consent=True)
    return Turn(user=user, expects="ask", calls=calls, reply=question, goals=[], gap=gap)
