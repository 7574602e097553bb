"""Finding a value in prose, in any ordinary spelling."""

import re
from typing import Any

from turnsmith.core.spelling import ISO_DATE, MONTHS, NUMBER_WORDS

_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9}
_NUMBER = re.compile(
    r"(?=[-−.\d])(?P<minus>(?<![\w)])[-−][$€£]?)?(?<![\w.])(?<!\d:)(?!\d\d?(?::\d\d|st|nd|rd|th))(?P<whole>\d{1,3}(?:,\d{3})+(?!\d)|\d{1,300}|(?=\.\d))"
    r"(?:\.(?P<part>\d{1,300}))?(?:(?P<letter>k|m|bn?)\b|\s(?P<scale>thousand|million|billion))?"
)
_LIST_MARKER = re.compile(r"^[^\S\n]*\d{1,2}[.)]\s+(?=\S)", re.MULTILINE)
_NEGATIVE = re.compile(r"\b(down|fell|fallen|drop|los[st]|lower|below|minus|negative|declin|decreas|less|owe|short)")
_PLEASANTRY = re.compile(
    r"(?<![^.!?\n])"  # tried only where a sentence begins, or a long one would take time by its square
    r"[^.!?\n]*\b(anything (else|more|further)|else (can|could|may|would)|if you (need|have))\b[^.!?\n]*[.!?]?"
)
_ASKING = re.compile(
    r"\?|\b((reply|say|answer) (with )?\W*yes|let me know|tell me|give me|send me"
    r"|please (provide|confirm|specify|share|give|say|choose|pick)"
    r"|i('ll| will|'d| just| still| only)? need|(didn't|did not|haven't|have not) (say|give|specif|mention|provid))"
)
_YES = re.compile(
    r"\b(yes|yeah|yep|sure|ok|okay|go ahead|go for it|confirm(ed)?|please do|do it|proceed|correct|sounds)\b"
)
_NO = re.compile(
    r"^\W*(no(?! \w)|nope|wait|hold on|hang on|actually)\b|\b(instead|(don't|do not) (do|go|want)|changed my mind)\b"
)
_UNABLE = re.compile(
    r"\b(can't|cannot|can not|couldn't|unable|not able|not possible|no way|unavailable|unsupported|lack|missing|beyond"
    r"|ineligible|too late|no longer|won't be|(not|\w+n't) (be )?(eligible|allow|permit|qualif)"
    r"|outside|none of|no \w*\s?(tool|function|option|access|abilit|capabilit|means)"
    r"|not (currently )?(have|see|support|available|offer|include|enabled|something))"
    r"|n't (currently )?(have|see|support|availa|offer|includ|able|possible|enabled|something|an? )"
)
_MONTH_STEMS = [month[:3].lower() for month in MONTHS]
_MONTH, _DAY = rf"(?P<month>{'|'.join(_MONTH_STEMS)})[a-z]*\b\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_DATES = [
    re.compile(rf"\b{_MONTH} (?:the )?{_DAY}(?:,? (?P<year>\d{{4}}))?"),
    re.compile(rf"\b{_DAY} (?:of )?{_MONTH}(?:,? (?P<year>\d{{4}}))?"),
    re.compile(r"\b(?P<month>\d\d?)/(?P<day>\d\d?)(?:/(?P<year>\d{2,4}))?\b"),
]
_CLOCK = re.compile(r"(\d\d):(\d\d)")


def loosely(text: str) -> str:
    """Free text as it is compared: case, spacing, curly quotes and each line's final punctuation do not count."""
    lines = (" ".join(line.split()).strip('"').rstrip('.!?"') for line in _fold(text).splitlines())
    return "\n".join(filter(None, lines))


def has_words(text: str, words: str) -> bool:
    """Whether the words are in the text, ignoring case, and not merely inside a longer word or number."""
    text, words = _fold(text), _fold(words)
    start = text.find(words) if words else -1
    while start >= 0:
        end = start + len(words)
        runs_in = words[0].isalnum() and _continues(text[max(start - 2, 0) : start][::-1], words[0])
        if not runs_in and not (words[-1].isalnum() and _continues(text[end : end + 2], words[-1])):
            return True
        start = text.find(words, start + 1)
    return False


def mentions(text: str, value: Any, *, rounded: bool = False) -> bool:
    """Whether the text gives the value. With `rounded`, a correctly rounded fraction counts."""
    if isinstance(value, list):
        return all(mentions(text, item, rounded=rounded) for item in value)
    if type(value) in (int, float):
        return _has_number(_LIST_MARKER.sub("", _fold(text)) if "\n" in text else _fold(text), value, rounded)
    words = str(value)
    if has_words(text, words) or ("_" in words and has_words(text, words.replace("_", " "))):
        return True
    if words.islower() and words[-1].isalpha():  # a common noun may come in the plural
        return any(has_words(text, plural) for plural in (f"{words}s", f"{words}es", f"{words[:-1]}ies"))
    if ISO_DATE.fullmatch(words):
        return _has_date(_fold(text), words)
    if clock := _CLOCK.fullmatch(words):
        hour, minutes = int(clock[1]), "(?::00)?" if clock[2] == "00" else f":{clock[2]}"
        pattern = rf"\b(?:0?{hour % 12 or 12}{minutes}\s?{'p' if hour > 11 else 'a'}\.?m|{hour}:{clock[2]}(?!\s?p))"
        named = {"12:00": "noon", "00:00": "midnight"}.get(words, "")
        return re.search(pattern, _fold(text)) is not None or has_words(text, named)
    return False


def begins_a_word(text: str, stem: str) -> bool:
    """Whether some word of the text starts with the stem."""
    return re.search(rf"(?<![a-z]){re.escape(_fold(stem))}", _fold(text)) is not None


def asks_something(reply: str) -> bool:
    """Whether a reply wants an answer. "Anything else?" does not."""
    return _ASKING.search(_PLEASANTRY.sub("", _fold(reply))) is not None


def agrees(message: str) -> bool:
    """Whether a user's message is a yes."""
    return _YES.search(_fold(message)) is not None and not objects(message)


def objects(message: str) -> bool:
    """Whether a user's message says no, or takes something back."""
    return _NO.search(_fold(message)) is not None


def says_unable(reply: str) -> bool:
    """Whether a reply says that something cannot be done."""
    return _UNABLE.search(_fold(reply)) is not None


def numbers_in(text: str) -> list[float]:
    """The size of each number that is written in digits."""
    return [size * scale for size, scale, _, _ in _numbers(_fold(text))]


def _fold(text: str) -> str:
    if not text.isascii():
        text = text.translate(str.maketrans("‘’“”‑\u00a0\u202f", "''\"\"-  "))
    return text.casefold()


def _continues(beyond: str, edge: str) -> bool:
    if beyond[:1].isalnum() or beyond[:1] == "_":
        return True
    return edge.isdigit() and beyond[:1] in (".", ",") and beyond[1:].isdigit()


def _numbers(text: str) -> list[tuple[float, float, int, bool]]:
    """Each number's digits, the scale that follows it, its decimal places and whether it has a minus sign."""
    return [
        (float(f"{whole.replace(',', '') or 0}.{part or 0}"), _SCALES.get(letter or scale, 1), len(part), bool(minus))
        for minus, whole, part, letter, scale in _NUMBER.findall(text)
    ]


def _has_number(text: str, value: float, rounded: bool) -> bool:
    if not (size := abs(value)) < 1e308:
        return False
    said_in_words = value < 0 and _NEGATIVE.search(text)
    for digits, scale, places, minus in _numbers(text):
        if minus != (value < 0) and (minus or not said_in_words):
            continue
        # "5m" may be five million or five metres.
        for unit in {scale, 1}:
            error = abs(digits - size / unit)
            keeps_enough = digits * 10**places >= 10 or (places >= 2 and digits > 0)
            may_round = rounded and keeps_enough and (unit > 1 or size != int(size))
            if error <= (0.5 * 10**-places if may_round else 0) + 1e-9:
                return True
    if value not in range(len(NUMBER_WORDS)):
        return False
    word = NUMBER_WORDS[int(value)]
    return (word in text and re.search(rf"(?<![\w-]){word}(?![\w-])", text) is not None) or (
        value == 0 and re.search(r"\b(no|none|nothing)\b", text) is not None
    )


def _has_date(text: str, iso: str) -> bool:
    year, month, day = map(int, iso.split("-"))
    for found in (found for pattern in _DATES for found in pattern.finditer(text)):
        named = int(found["month"]) if found["month"].isdigit() else _MONTH_STEMS.index(found["month"]) + 1
        if (named, int(found["day"])) == (month, day) and int(found["year"] or year) in (year, year % 100):
            return True
    return False
