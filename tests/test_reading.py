from datetime import date
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnsmith.core import grammar, spelling
from turnsmith.core.errors import TurnsmithError
from turnsmith.core.reading import asks_something, has_words, mentions, says_unable

quick = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("It costs $1,200.50.", 1200.5),
        ("**65** degrees", 65.0),
        ("65.0", 65),
        ("about $42", 42.37),
        ("4.2 million shares", 4_207_800),
        ("down 1.2% today", -1.2),
        ("−1.2%", -1.2),
        ("three of them", 3),
        ("You have no unread messages", 0),
        ("order #48213.", 48213),
        ("on March 5th", "2027-03-05"),
        ("5 Mar 2027", "2027-03-05"),
        ("3/5/2027", "2027-03-05"),
        ("at 2:05 PM", "14:05"),
        ("at noon", "12:00"),
        ("in premium economy", "premium_economy"),
        ("We sell blankets and batteries", ["blanket", "battery"]),
        ("O’Neil", "O'Neil"),
    ],
)
def test_ordinary_spellings_count(text, value):
    assert mentions(text, value, rounded=True)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("order 482130", 48213),
        ("$43", 42.37),
        ("about 40", 42),
        ("8 gallons", 8.4),
        ("1,200", 200),
        ("12.5", 12),
        ("up 1.2%", -1.2),
        ("-5", 5),
        ("at 14:30", 30),
        ("1. Apples\n2. Pears", 2),
        ("twenty-one", 20),
        ("March 15", "2027-03-05"),
        ("March 5, 2026", "2027-03-05"),
        ("2:05 am", "14:05"),
        ("HLVXA", "HLVX"),
    ],
)
def test_near_misses_do_not(text, value):
    assert not mentions(text, value, rounded=True)


@quick
@given(st.integers(1, 10**9), st.integers(2, 10**6))
def test_money_is_read_back_however_it_is_said_and_as_nothing_else(cents, gap):
    for words in spelling.say_dollars(cents / 100, date(2027, 1, 1)):
        assert mentions(f"Pay {words}.", cents / 100)
        assert not mentions(f"Pay {words}.", (cents + gap) / 100)


@quick
@given(st.dates(date(2026, 1, 1), date(2029, 1, 1)), st.integers(-200, 200), st.integers(-200, 200))
def test_no_way_of_saying_a_date_means_two(today, one, other):
    days = [date.fromordinal(today.toordinal() + offset) for offset in (one, other)]
    assert one == other or not set(spelling.on_day(days[0], today)) & set(spelling.on_day(days[1], today))


@quick
@given(st.text(max_size=40), st.one_of(st.floats(allow_nan=False), st.integers(), st.text(max_size=12)))
def test_any_text_can_be_searched(text, value):
    assert mentions(text, value, rounded=True) in (True, False)
    assert has_words(f"( {text} )", text) == bool(text)


def test_a_pleasantry_is_not_a_question():
    assert asks_something("How many shares?") and asks_something("Please provide the amount.")
    assert not asks_something("Done. Is there anything else I can help with?")
    assert says_unable("I don’t have a tool for that.") and not says_unable("Done, cancelled!")


def test_templates():
    block = "[buy|get [me|us]] {count:box/boxes} of a {thing}\nterse: sell [{thing}|it]"
    assert [(set(t.slots), t.style) for t in grammar.templates(block)] == [
        ({"count", "thing"}, None),
        ({"thing"}, "terse"),
        (set(), "terse"),
    ]
    for seed in range(20):
        text = grammar.fill(grammar.phrase(block, Random(seed)), {"count": "1", "thing": "apple"}.get)
        assert text in {f"{v} 1 box of an apple" for v in ("buy", "get me", "get us")} | {"sell apple", "sell it"}
        assert grammar.matches(block, text)
    assert not grammar.matches(block, "steal it")
    with pytest.raises(TurnsmithError, match="unclosed"):
        grammar.templates("[a|b")
