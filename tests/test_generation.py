import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import turnsmith
from turnsmith import Config, TurnsmithError
from turnsmith.core.dataset_writer import writing
from turnsmith.core.files import locked
from turnsmith.core.manifest import Manifest
from turnsmith.core.rows import to_row
from turnsmith.generators.personas import read_personas
from turnsmith.reports.profile import Profile

SMALL = {"domains": ("trading", "messaging"), "categories": ("base",)}


def rows(folder):
    return [task.to_json() for task in turnsmith.load(folder)]


def test_the_rows_depend_on_the_seed_and_not_on_the_workers(tmp_path):
    for name, seed, workers in (("one", 5, 1), ("two", 5, 2), ("other", 6, 1)):
        turnsmith.generate(tmp_path / name, Config(count=60, seed=seed), workers=workers)
    assert rows(tmp_path / "one") == rows(tmp_path / "two")
    openings = [{task.turns[0].user for task in turnsmith.load(tmp_path / name)} for name in ("one", "other")]
    assert not openings[0] & openings[1]


def test_the_rows_do_not_depend_on_the_process(tmp_path, monkeypatch):
    script = "import sys, turnsmith as t; print(t.generate(sys.argv[1], t.Config(count=150)).manifest.paths)"
    printed = set()
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        printed.add(subprocess.check_output([sys.executable, "-c", script, tmp_path / hash_seed]))
    assert len(printed) == 1


def test_base_tasks_cover_the_tools_and_are_hard_enough(tmp_path):
    made, profile = turnsmith.generate(tmp_path, Config(count=1000, seed=1, categories=("base",)), workers=2), Profile()
    for task in turnsmith.load(tmp_path):
        profile.add(task)
    assert made.manifest.sizes == {"train": 800, "validation": 100, "test": 100}
    assert made.manifest.rejects.total() < 100
    assert len((tmp_path / "rejects.jsonl").read_text("utf-8").splitlines()) == made.manifest.rejects.total()
    assert set(profile.calls) == profile.offered and len(profile.offered) >= 130
    assert len(profile.pairs) >= 1000 and len(profile.sequences) >= 950
    assert profile.turns >= 3700 and profile.calls.total() >= 6000
    assert set(profile.mix["Turns"]) == set("1234567")
    assert set(profile.mix["Source of each argument"]) == {"stated", "lookup", "described", "recalled", "default"}
    assert profile.traits["an unmentioned lookup"] >= 500
    assert profile.traits["a reference back, after the first turn"] >= 400
    assert profile.traits["a pick among look-alikes"] >= 250
    assert all(210 < profile.mix["Domain"][name] < 240 for name in ("filesystem", "vehicle", "trading", "travel"))


def test_categories_are_even_and_have_their_twists(tasks):
    assert all(60 <= count <= 80 for count in Counter(task.category for task in tasks).values())
    for task in tasks:
        gaps = [turn.gap for turn in task.turns if turn.expects == "ask"]
        twists = {"missing_params" if gap.parameter else "missing_functions" for gap in gaps}
        if any(8000 < len(json.dumps(call.result, separators=",:")) < 13000 for call in task.calls()):
            twists.add("long_context")
        expected = {"base": "", "single_turn": "", "composite": task.variant}.get(task.category, task.category)
        assert twists == set(filter(None, expected.split("+"))), task.id
    variants = {task.variant for task in tasks if task.category == "single_turn"}
    assert variants == {"simple", "choice", "parallel", "irrelevant"}


def test_the_long_result_grows_with_the_setting(tmp_path):
    turnsmith.generate(tmp_path, Config(count=4, categories=("long_context",), context_tokens=64_000))
    for task in turnsmith.load(tmp_path):
        sizes = sorted(len(json.dumps(call.result, separators=",:")) for call in task.calls())
        assert 140_000 < sizes[-1] < 200_000 and sum(sizes[:-1]) < 20_000


def test_difficulty_can_be_selected(tmp_path):
    turnsmith.generate(tmp_path, Config(count=15, difficulty=("hard",), **SMALL))
    levels = [task.difficulty for task in turnsmith.load(tmp_path)]
    assert len(levels) == 15 and all(d.level == "hard" and d.turns + d.hidden_steps > 4 for d in levels)


def test_datasets_opens_it_and_never_serves_stale_rows(tmp_path, monkeypatch):
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)  # which would go to another host
    for seed in (1, 2):
        turnsmith.generate(tmp_path / "data set é", Config(count=20, seed=seed, **SMALL), overwrite=True)
        loaded = datasets.load_dataset(str(tmp_path / "data set é"), cache_dir=str(tmp_path / "cache"))
        assert {split: len(table) for split, table in loaded.items()} == {"train": 16, "validation": 2, "test": 2}
        ours = next(turnsmith.load(tmp_path / "data set é").tasks("test"))
        assert loaded["test"][0]["id"] == ours.id and ours.id.startswith(f"base-{seed}-")
        assert json.loads(loaded["test"][0]["turns"])[0]["user"] == ours.turns[0].user
    assert len(list((tmp_path / "data set é" / "data").iterdir())) == 3


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "x", "é"]), inner),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(values=st.lists(JSON, max_size=4))
def test_any_json_comes_back_exactly(tasks, tmp_path_factory, values):
    folder, written = tmp_path_factory.mktemp("round"), []
    for value in [*values, 1e-12, 0.3, 65.0, {"id": 1}, {"id": "one"}]:
        task = tasks[0].model_copy(deep=True, update={"split": "test", "note": value})
        task.turns[0].calls[0].result = task.turns[0].calls[0].arguments["x"] = task.initial_config["x"] = value
        written.append(task)
    with writing(folder / "set", Manifest()) as writer:
        for task in written:
            writer.add(to_row(task))
    turnsmith.export(folder / "set", folder / "set.jsonl")
    for data in ("set", "set.jsonl"):
        assert [repr(task.model_dump()) for task in turnsmith.load(folder / data)] == [
            repr(t.model_dump()) for t in written
        ]


def test_a_folder_is_only_ever_replaced_knowingly(tmp_path):
    out, config = tmp_path / "set", Config(count=10, **SMALL)
    turnsmith.generate(out, config)
    first = rows(out)
    (out / "notes.txt").write_text("mine")
    turnsmith.generate(out, config)
    with pytest.raises(TurnsmithError, match="different dataset"):
        turnsmith.generate(out, Config(count=10, seed=1, **SMALL))
    with locked(out), pytest.raises(TurnsmithError, match="Another turnsmith"):
        turnsmith.generate(out, config)
    assert rows(out) == first
    turnsmith.generate(out, Config(count=1, seed=1, **SMALL), overwrite=True)
    assert len(rows(out)) == len(list((out / "data").iterdir())) == 1
    assert (out / "notes.txt").read_text() == "mine"
    with pytest.raises(TurnsmithError, match="not empty"):
        turnsmith.generate(tmp_path, config, overwrite=True)


def test_the_same_settings_with_a_changed_file_do_not_replace_a_dataset(tmp_path):
    people = tmp_path / "people.jsonl"
    config = Config(count=5, personas=str(people), **SMALL)
    people.write_text('{"persona": "A retired judge"}\n')
    turnsmith.generate(tmp_path / "set", config)
    first = rows(tmp_path / "set")
    assert {(t.persona.about, t.persona.style) for t in turnsmith.load(tmp_path / "set")} == {
        ("A retired judge", "formal")
    }
    assert str(tmp_path) not in (tmp_path / "set" / "turnsmith.json").read_text()
    people.write_text('{"persona": "A busy nurse"}\n')
    with pytest.raises(TurnsmithError, match="same settings"):
        turnsmith.generate(tmp_path / "set", config)
    assert rows(tmp_path / "set") == first


def test_a_persona_file_reads_the_same_however_it_was_saved(tmp_path):
    clean, messy = tmp_path / "clean.jsonl", tmp_path / "messy.jsonl"
    clean.write_text('{"persona": "A café owner"}\n{"persona": "A pilot", "style": "terse"}\n', "utf-8")
    messy.write_bytes(
        '\ufeff{"Persona": "A café owner"}\r\n\r\n {"persona": "A pilot", "STYLE": "Terse"}\r\n\n'.encode()
    )
    assert read_personas(clean) == read_personas(messy)
    for line, cause in (('{"name": "Ann"}', "persona: Field required"), ("A pilot", "not one JSON object")):
        messy.write_text(f'{{"persona": "A"}}\n\n{line}\n')
        with pytest.raises(TurnsmithError, match=f"line 3: {cause}"):
            read_personas(messy)


def test_personas_change_the_wording(tasks):
    def words_a_turn(style):
        said = [turn.user for task in tasks if task.persona.style == style for turn in task.turns]
        return sum(len(text.split()) for text in said) / len(said), sum(text[0].islower() for text in said) / len(said)

    assert words_a_turn("terse")[0] + 3 < words_a_turn("chatty")[0]
    assert words_a_turn("hurried")[1] > 0.7 > 0.05 > words_a_turn("formal")[1]


def test_the_domain_in_the_docs_works_from_a_file(tmp_path):
    page = (Path(__file__).parents[1] / "docs" / "domains.md").read_text("utf-8")
    extra = '\n@domain.tool("write")\ndef set_days(state: Library, days: int) -> None:\n    """Move the clock on."""\n    state.today += __import__("datetime").timedelta(days)\n'  # noqa: E501
    (tmp_path / "library.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1] + extra)
    domains = (str(tmp_path / "library.py"),)
    turnsmith.generate(tmp_path / "set", Config(count=30, domains=domains, categories=("base",)), workers=2)
    assert {c.name for task in turnsmith.load(tmp_path / "set") for c in task.calls()} == {
        "list_books",
        "borrow_book",
        "set_days",
    }
    assert all(report.ok for report in turnsmith.validate(tmp_path / "set", domains=domains))
    assert turnsmith.evaluate(tmp_path / "set", tmp_path / "run", agent="oracle", domains=domains).pass_rate == 1
    with pytest.raises(TurnsmithError, match="--domains"):
        list(turnsmith.validate(tmp_path / "set"))


def test_a_domain_that_runs_out_of_tasks_says_so_and_writes_nothing(tmp_path):
    (tmp_path / "lamp.py").write_text(
        "from turnsmith.kit import Domain, State\n"
        "class Lamp(State):\n    on: bool = False\n"
        "domain = Domain('lamp', Lamp, lambda c: Lamp(today=c.today))\n"
        "@domain.tool('write')\ndef light(state: Lamp) -> None:\n    'Light the lamp.'\n    state.on = True\n"
    )
    with pytest.raises(TurnsmithError, match="Only 1 of 5"):
        turnsmith.generate(
            tmp_path / "set", Config(count=5, domains=(str(tmp_path / "lamp.py"),), categories=("base",))
        )
    with pytest.raises(TurnsmithError, match="not a finished"):
        turnsmith.load(tmp_path / "set")


def test_the_graph_has_three_sorts_of_edge_and_each_says_why():
    graph = turnsmith.dependency_graph()
    for source, target, kind in (
        ("find_symbol", "place_order", "data"),
        ("trading_sign_in", "place_order", "state"),
        ("get_quote", "find_mean", "cross"),
        ("place_order", "send_message", "cross"),
    ):
        assert kind in [edge["type"] for edge in graph[source][target].values()]
    assert all(source in why and target in why for source, target, why in graph.edges(data="why"))
    assert not graph.has_edge("get_market_time", "place_order")


def test_the_api_example_in_the_docs_runs(tmp_path):
    page = (Path(__file__).parents[1] / "docs" / "api.md").read_text("utf-8")
    script = re.search(r"```python\n(.*?)```", page, re.S)[1] + "import sys; assert 'prefect' not in sys.modules"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert "'train': 40" in printed and "0.0 {" in printed and (tmp_path / "outputs" / "api.html").exists()


def test_held_out_shapes_stay_apart_even_across_seeds(tmp_path):
    owners = {}
    for seed in (1, 2):
        config = Config(count=120, seed=seed, domains=("trading",), categories=("single_turn",), hold_out=("shapes",))
        turnsmith.generate(tmp_path / str(seed), config)
        for task in turnsmith.load(tmp_path / str(seed)):
            if names := tuple(call.name for call in task.calls()):
                assert owners.setdefault(names, task.split) == task.split
    assert len(owners) < 120 and set(owners.values()) == {"train", "validation", "test"}
