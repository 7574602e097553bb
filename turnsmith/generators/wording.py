"""The grammar writer: what a persona says for the goals of one turn."""

import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Literal

from turnsmith.core import grammar
from turnsmith.core.draw import Scene
from turnsmith.core.task import Source
from turnsmith.generators.goals import wordable
from turnsmith.generators.plan import Step, Unfit
from turnsmith.generators.replies import capitalised, tidy
from turnsmith.generators.reserve import SplitScene
from turnsmith.generators.voices import BRIEF, ONLY_IF, ONLY_IF_SENTENCE, RECONSIDER, VOICES

Form = Literal["do", "wonder", "want", "sentence"]
_WONDERS = re.compile(r"(what|what's|how|which|whether|where|when|who|who's|if)\b")
_WANTS = re.compile(r"(the|my|a|an|all|any|today's)\b")
_QUOTED_STOP = re.compile(r'[.!?]"$')
_FINISHED = re.compile(r'[.!?]"?$')
_KEEPS_CAPITAL = re.compile(r"I\b|[A-Z]{2}")
_TWO_SENTENCES = re.compile(r'[^"?]*[.!] [A-Z]')
OWN_STYLE = 4
"""How much a speaker prefers templates written for their way of speaking."""


class Speaker:
    """Words the turns of one conversation in one voice."""

    def __init__(self, scene: Scene, opener: str) -> None:
        self._scene, self._rng, self._opener = scene, scene.rng, opener
        self._voice = VOICES[scene.user.style]
        self._used: set[str] = set()
        self._pleased = True
        self._verbatim: list[str] = []

    def ask(self, steps: list[Step]) -> tuple[str, list[str]]:
        """The text of a turn, and the part of it that asks for each step."""
        asked, steps = steps, [step for step in steps if step.link != "every"]
        self._verbatim = [value for step in steps for value in step.verbatim]
        clauses = [self._clause(step) for step in steps]
        pieces = self._lead_in(steps[0])
        self._pleased = steps[-1].happened  # nobody says "Great!" to a refusal
        position = 0
        while position < len(steps):
            step, (clause, form) = steps[position], clauses[position]
            # A request that opens with a remark of its own needs no other link.
            if position and step.link != "fallback" and not _TWO_SENTENCES.match(clause):
                acts = steps[position - 1].call.effect != "read"
                builds = any(source.type == "recalled" for source in step.sources.values()) and step.link != "topic"
                ordered = (
                    (acts or builds) and step.link != "parallel" and not (form == "sentence" and clause[-1] != "?")
                )
                pieces.append(
                    self._fresh((self._voice.then if acts else "[then|and then]") if ordered else self._voice.also)
                )
            following = steps[position + 1] if position + 1 < len(steps) else None
            if following and self._joins(step, following, clauses[position], clauses[position + 1]):
                position += 1
                joint = self._scene.text("[ and|, then|, and then]") if form == "do" else ", and"
                clause += f"{joint} {clauses[position][0]}"
            pieces += self._sentences(steps[position], clause, form, brief=step is not steps[0])
            position += 1
        for step in steps:
            for _, request, call in step.met:
                if call.arguments:
                    pieces.append(self._fill(grammar.phrase(request.offer, self._rng), call.sources or {}))
        places = accumulate(step.link != "every" for step in asked)
        return self._join(pieces), [clauses[place - 1][0] for place in places]

    def agree(self) -> str:
        """The turn that gives consent."""
        return self._join([self._fresh(self._voice.agree)])

    def reconsider(self, right: str, wrong: str) -> str:
        """The turn that changes a detail in place of giving consent."""
        return self._join([lowered(self._scene.text(RECONSIDER, right=right, wrong=wrong))])

    def supply(self, words: str) -> str:
        """The turn that gives a value which the assistant asked for."""
        frame = grammar.phrase(self._voice.supply, self._rng)
        before, _, after = frame.partition("{}")
        return self._join([*filter(None, [before.strip()]), words if _QUOTED_STOP.search(words) else words + after])

    def retry(self) -> str:
        """The turn that says a missing tool is now there."""
        return self._join([self._scene.text(self._voice.retry)])

    def _clause(self, step: Step) -> tuple[str, Form]:
        request, missing = step.request, step.gap.parameter if step.gap else None
        block = request.gaps[missing] if missing else request.asks
        if step.link in ("again", "fallback"):
            block = request.fallback.asks if step.link == "fallback" and request.fallback else request.again
        options, style = wordable(block, step, missing or ""), self._scene.user.style
        if isinstance(self._scene, SplitScene):
            options = self._scene.allowed(block, options)
        if not options:
            raise Unfit
        odds = [
            (1 if template.style is None else OWN_STYLE if template.style == style else 0.001)
            * (3 if step.unsaid - template.slots else 1)
            for template in options
        ]
        template = self._rng.choices(options, odds)[0]
        for name in step.unsaid - template.slots - {missing}:
            step.sources[name].words = ""
        text = template.expand(self._rng)
        form: Form = "wonder" if _WONDERS.match(text) else "want" if _WANTS.match(text) else "do"
        if text[-1] in ".?!":
            form = "sentence"
        slip = step.first_thought.slip if step.first_thought else step.slip
        wrong = {slip[0]: Source(type="stated", words=slip[1])} if slip else {}
        clause = self._fill(text, step.sources | wrong)
        for source in step.sources.values():
            if source.implied:
                source.words = clause
        return clause, form

    def _fill(self, text: str, sources: Mapping[str, Source]) -> str:
        return tidy(grammar.fill(lowered(text), lambda name: sources[name].words))

    def _lead_in(self, step: Step) -> list[str]:
        voice, chance = self._voice, self._rng.random
        if step.link in ("reverse", "back"):
            return [self._fresh(voice.rethink if step.link == "reverse" else voice.back)]
        greeting = (voice.nod if self._pleased else "") if step.exchange else voice.hello
        pieces = [self._fresh(greeting)] if greeting and chance() < voice.chatter else []
        context = self._opener if not step.exchange else ""
        if step.request.why and step.link != "again" and not step.proviso and (not context or chance() < 0.4):
            context = step.request.why
        if context and chance() < voice.chatter + (0.05 if step.exchange else 0.25):
            pieces.append(lowered(self._scene.text(context)))
        return pieces

    def _joins(self, step: Step, following: Step, one: tuple[str, Form], other: tuple[str, Form]) -> bool:
        """Whether two requests read well as one sentence."""
        if one[1] != other[1] or one[1] == "sentence" or following.proviso or following.call.refused:
            return False
        return not (one[0].endswith('"') or " and " in one[0] or step.call.refused) and self._rng.random() < 0.7

    def _sentences(self, step: Step, clause: str, form: Form, brief: bool) -> list[str]:
        extra = []
        if step.proviso:
            words = step.proviso[1].words
            if form == "do":
                clause += grammar.phrase(ONLY_IF, self._rng).replace("{}", words)
            else:
                extra.append(lowered(grammar.phrase(ONLY_IF_SENTENCE, self._rng)).replace("{}", words))
        if step.slip:
            right, wrong = step.sources[step.slip[0]].words, step.slip[1]
            extra.append(lowered(self._scene.text(self._voice.correct, right=right, wrong=wrong)))
        if form == "sentence":
            return [clause, *extra]
        # A frame that goes on after the clause would read as part of a quotation or a condition.
        closes = ("{}", "{}.") if _QUOTED_STOP.search(clause) else ("{}", "{}.", "{}?") if step.proviso else ""
        frames = (self._fresh(BRIEF[form] if brief else getattr(self._voice, form)) for _ in range(8))
        frame = next((frame for frame in frames if frame.endswith(closes)), "{}." if form == "do" else "tell me {}.")
        return [tidy(frame.replace("{}", clause)), *extra]

    def _fresh(self, block: str) -> str:
        """A wording that this speaker has not used yet, if one comes up soon."""
        for _ in range(3):
            text = grammar.phrase(block, self._rng)
            if text not in self._used:
                break
        self._used.add(text)
        return lowered(text)

    def _join(self, pieces: list[str]) -> str:
        """Run sentences and their lead-ins together. Each piece starts in lower case until it is placed."""
        text, opens = "", True
        for position, piece in enumerate(pieces):
            text += " " + (capitalised(piece, self._verbatim) if opens and self._voice.capitals else piece)
            opens = _FINISHED.search(piece) is not None
            # A hurried speaker leaves off full stops, but two sentences still need one between them.
            unfinished = piece.count(" ") > 1 and not piece.endswith((",", ":", " but", " and"))
            if not opens and unfinished and position < len(pieces) - 1:
                text, opens = text + ".", True
        return text[1:]


def lowered(text: str) -> str:
    """A sentence as it reads after a lead-in."""
    return text if _KEEPS_CAPITAL.match(text) else text[:1].lower() + text[1:]
