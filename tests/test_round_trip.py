"""Any task survives JSONL -> Parquet -> task -> JSONL -> task, to the last bit."""

import json

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

import turnsmith
from turnsmith.core.task import SPLITS, Task

AWKWARD = ["", " ", "\0", "\ufeff", "\r\n", "\u2028\x85", "e\u0301", "😀\U0010ffff", '"\\', "\\ud800", "null", "1e5"]
FLOATS = [0.1 + 0.2, -0.0, 1.0, 1e16, 1e22, 1e23, 5e-324, 2.2250738585072014e-308, 1.7976931348623157e308]
INTS = [0, 2**31, 2**53 + 1, 2**63, -(2**63) - 1, 2**64, 10**400]

text = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8"), max_size=6)
number = st.sampled_from(FLOATS) | st.floats(allow_nan=False, allow_infinity=False)
scalar = st.none() | st.booleans() | st.sampled_from(INTS) | st.integers() | number | text
value = st.recursive(scalar, lambda v: st.lists(v, max_size=3) | st.dictionaries(text, v, max_size=3), max_leaves=4)
mapping, count = st.dictionaries(text, value, max_size=2), st.integers(-(2**31), 2**31 - 1)


def record(optional=None, **required):
    return st.fixed_dictionaries(required, optional=optional)


def some(item, least=0):
    return st.lists(item, min_size=least, max_size=2)


source = record({"words": text, "where": mapping, "every": st.booleans()}, type=st.just("described"))
call = record(
    {"id": text, "refused": st.booleans(), "sources": st.dictionaries(text, source, max_size=1)},
    name=text,
    arguments=mapping,
    result=value,
    effect=st.just("read"),
)
proviso = record(words=text, call=text, field=text, test=st.just("below"), threshold=number, holds=st.booleans())
goal = record({"facts": some(record(field=text, value=value)), "proviso": proviso}, words=text, call=text)
gap = record({"alternative": value}, tool=text, called=some(text))
turn = record(
    {"goals": some(goal), "gap": gap, "withheld": some(text)},
    user=text,
    expects=st.just("act"),
    calls=some(call),
    reply=text,
)
# Fields of the user's own, some of which have the name of a column or of a method.
extras = dict.fromkeys(("extra", "shape", "to_json", "model_config", "_private", "é x", ""), value)
task = record(
    extras
    | {
        "variant": text,
        "writer": text,
        "difficulty": record(level=st.just("easy"), turns=count, hidden_steps=count, look_alikes=count),
        "user_tools": some(mapping),
        "scenario": record(reason=text, knows=text, preferences=text, stop=text),
    },
    id=text,
    split=st.sampled_from(SPLITS),
    category=text,
    domains=some(text, 1),
    persona=st.none() | record(name=text, age=count, occupation=text, style=st.just("terse"), about=text),
    system=text,
    tools=some(mapping),
    initial_config=mapping,
    turns=some(turn, 1),
)


def holding(held, **fields):
    """A task with a value in every place that takes any JSON."""
    made = {"name": "f", "arguments": {"a": held}, "result": held, "effect": "read"}
    turns = [{"user": "Hi", "expects": "act", "calls": [made], "reply": ""}]
    plain = {"id": "a", "split": "test", "category": "base", "domains": ["math"], "persona": None, "system": ""}
    return plain | {"tools": [{"a": held}], "initial_config": {"a": held}, "turns": turns, "mine": held} | fields


def through(folder, tasks, escaped=True):
    """The tasks as they are read from JSONL, from Parquet, and from JSONL again."""
    lines = "".join(json.dumps(task, ensure_ascii=escaped) + "\n" for task in tasks)
    (given := folder / "in.jsonl").write_bytes(lines.encode())
    turnsmith.filter_tasks(given, folder / "data", turnsmith.Filter(min_turns=1))
    turnsmith.export(folder / "data", folder / "out.jsonl")
    return [list(turnsmith.load(path)) for path in (given, folder / "data", folder / "out.jsonl")]


def exactly(tasks):
    """To `==`, 1 is 1.0 is True, and 0.0 is -0.0."""
    return sorted(repr(task.model_dump()) for task in tasks)


@settings(
    derandomize=True,
    database=None,
    max_examples=60,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(tasks=st.lists(task, min_size=1, max_size=3), escaped=st.booleans())
@example(tasks=[holding([AWKWARD, FLOATS, INTS, {}, [], None, {"a": {}}])], escaped=False)
@example(tasks=[holding(json.loads("[" * 190 + "]" * 190))], escaped=True)
def test_a_task_is_the_same_in_every_format(tmp_path_factory, tasks, escaped):
    for read in through(tmp_path_factory.mktemp("trip"), tasks, escaped):
        assert exactly(read) == exactly(map(Task.model_validate, tasks))


@pytest.mark.parametrize("half", ["\ud83d", "\ude00", "\ude00\ud83d"], ids=range(3))
def test_half_a_surrogate_pair_is_refused_with_its_line(tmp_path, half):
    with pytest.raises(turnsmith.TurnsmithError, match="line 2: not one JSON object"):
        through(tmp_path, [holding("😀"), holding(half)])
    assert not (tmp_path / "data" / "turnsmith.json").exists()


def test_a_number_that_json_lacks_is_exported_as_null(tmp_path):
    exported = through(tmp_path, [holding([float("nan"), float("inf"), 0.5])])[-1]
    assert exactly(exported) == exactly([Task.model_validate(holding([None, None, 0.5]))])


@pytest.mark.parametrize(
    "fields",
    [
        {"persona": {"name": "A", "age": 2**31, "occupation": "", "style": "terse"}},
        {"difficulty": {"level": "easy", "turns": 1, "hidden_steps": -(10**30), "look_alikes": 0}},
    ],
)
def test_a_number_too_large_for_its_column_is_refused(tmp_path, fields):
    with pytest.raises(turnsmith.TurnsmithError, match="does not fit in 32 bits"):
        through(tmp_path, [holding(1, **fields)])
