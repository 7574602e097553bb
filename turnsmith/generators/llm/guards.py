"""What can be told about a rewrite without reading it. A fault is its kind, and a reason to give the model."""

import re
from collections.abc import Iterator

from turnsmith.core.grammar import stems
from turnsmith.core.reading import begins_a_word, has_words, mentions, numbers_in
from turnsmith.core.rewording import fixed_words
from turnsmith.core.shape import leaves
from turnsmith.core.spelling import NUMBER_WORDS
from turnsmith.core.task import Task

Fault = tuple[str, str]

_NEGATION = re.compile(
    r"\b(?:not|never|no longer|cannot|without|unable|dont|avoid|refrain|neither|nor)\b|n['’]t\b", re.I
)
_OFF = re.compile(r"\boff\b", re.I)
_CONDITION = re.compile(r"\b(?:only if|unless|provided|as long as)\b", re.I)
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_NAME = re.compile(r"(?<![.!?:\"“\n] )(?<!^)(?<![\w\"“\n'’])[A-Z]\w+")
_CODE = re.compile(r"\w*(?:[_@/]\w+|[a-z]\.[a-z]{2,})\w*", re.I)
_DIRECTION = re.compile(r"\b(from|to|into|above|below|over|under|before|after|not)\s+$", re.I)
_SAME_DIRECTION = {"into": "to", "over": "above", "under": "below"}


def question_fault(task: Task, number: int, text: str) -> Fault | None:
    """Why a rewrite of what the user says cannot be kept, if it cannot."""
    return next(_question_faults(task, number, text), None)


def reply_fault(task: Task, number: int, text: str) -> Fault | None:
    """Why a rewrite of the assistant's reply cannot be kept, if it cannot."""
    turn = task.turns[number]
    facts = [fact for goal in turn.goals or () for fact in goal.facts or () if not fact.long]
    lost = [repr(fact.value) for fact in facts if not fact.given_in(text)]
    lost += [words for words in _particulars(turn.reply) if not has_words(text, words)]
    lost += [f"{n:g}" for n in numbers_in(turn.reply) if n not in numbers_in(text)]
    if lost or not text.strip():
        return "dropped", f"the reply must still give {lost[0] if lost else 'an answer'}"
    # With no name or number to hold it to, a reply could become anything at all.
    about = () if numbers_in(turn.reply) or _particulars(turn.reply) else stems(turn.reply)
    if 2 * sum(begins_a_word(text, stem) for stem in about) < len(about):
        return "dropped", "the reply must keep its main words"
    if turn.gap and not turn.gap.named_in(text):
        return "dropped", "the reply must still say what is missing"
    kept = [
        [n for n in dict.fromkeys(numbers_in(version)) if n in numbers_in(turn.reply)] for version in (turn.reply, text)
    ]
    if kept[0] != kept[1]:
        return "swapped", "the reply must give its numbers in the same order"
    return next(_changes(turn.reply, text, turn.user), None)


def _question_faults(task: Task, number: int, text: str) -> Iterator[Fault]:
    old, fixed = task.turns[number].user, fixed_words(task, number)
    for words in (*fixed, *_QUOTED.findall(old)):
        # A value's own case matters; that of "the" or "my" at the start of a sentence does not.
        if not has_words(text, words) or words[1:] not in text:
            yield "dropped", f"keep {words} exactly"
    if not text.strip() or not set(numbers_in(old)) <= set(numbers_in(text)):
        yield "dropped", "keep every request and every number"
    if _layout(old, fixed) != _layout(text, fixed):
        yield "swapped", f"keep the order and the roles of {', '.join(fixed)}"
    for _, value in leaves([[call.arguments, call.result] for later in task.turns[number:] for call in later.calls]):
        telling = isinstance(value, str) and len(value) > 2 and not value.islower()
        if telling and has_words(text, value) and value in text and not mentions(old, value):
            yield "leaked", "do not name anything that the original does not"
    yield from _changes(old, text, "")


def _changes(old: str, new: str, context: str) -> Iterator[Fault]:
    known = f"{old}\n{context}"
    spelled = [n for n, word in enumerate(NUMBER_WORDS) if n > 1 and has_words(new, word) and not mentions(known, n)]
    if added := [n for n in numbers_in(new) if n not in numbers_in(known) and not mentions(known, n)] + spelled:
        yield "added", f"do not add the number {added[0]:g}"
    if strange := [words for words in _particulars(new) if not has_words(known, words.rstrip(".,!?"))]:
        yield "added", f"do not add {strange[0]}"
    if len(new) > 2 * len(old) + 80:
        yield "added", "keep it about as long as the original"
    for pattern in (_NEGATION, _OFF, _CONDITION):
        if len(pattern.findall(new)) != len(pattern.findall(old)):
            yield "negated", "do not add or remove a negation or a condition"


def _particulars(text: str) -> list[str]:
    """Quotations, names and codes."""
    return [*_QUOTED.findall(text), *_NAME.findall(text), *_CODE.findall(text)]


def _layout(text: str, fixed: list[str]) -> list[tuple[str, str]]:
    """The fixed words in order, each with any word of direction before it, if there are two that could be swapped."""
    places = sorted((text.casefold().find(words.casefold()), words) for words in fixed)
    layout = []
    for start, words in places if len(places) > 1 else ():
        direction = found[1].lower() if (found := _DIRECTION.search(text[: max(start, 0)])) else ""
        layout.append((words, _SAME_DIRECTION.get(direction, direction)))
    return layout
