import json
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import turnsmith
from turnsmith import Config, Filter, Recipe, TurnsmithError
from turnsmith.api_codebase import Catalog
from turnsmith.generators.reserve import reserved
from turnsmith.pipeline.generation import Generation
from turnsmith.validators.fresh import Seen, fingerprints

SMALL = {"domains": ("trading", "messaging"), "categories": ("base",)}
EXAMPLES = Path(__file__).parents[1] / "examples" / "configs"


def save(path, tasks):
    path.write_text("".join(task.to_json() + "\n" for task in tasks), "utf-8")
    return path


def ids(data):
    return [task.id for task in turnsmith.load(data)]


def echo(task, name, *, plan=False, **changes):
    """The task with one more word and, unless `plan`, with other arguments."""
    copy = task.model_copy(deep=True, update={"id": name, **changes})
    copy.turns[0].user = f"Zounds, {copy.turns[0].user}"
    if not plan:
        next(copy.calls()).arguments["other"] = name
    return copy


@pytest.fixture(scope="module")
def some(tasks):
    return tasks[::7]


@pytest.fixture(scope="module")
def wordy(some):
    return [task for task in some if sum(len(turn.user.split()) for turn in task.turns) > 50]


def test_near_duplicates_are_those_that_comparing_every_pair_finds(tasks):
    rng, seen, kept, verdicts = Random(1), Seen(), [], Counter()
    vocabulary = [a + b for a in "bcdfg" for b in "aeiouy"]
    originals = [rng.choices(vocabulary, k=60) for _ in range(40)]
    for number in range(400):
        words = list(rng.choice(originals))
        for place in rng.sample(range(60), rng.randint(0, 5)):
            words[place] = rng.choice(vocabulary)
        words.append("".join("abcdefghij"[int(digit)] for digit in f"{number:04}"))
        turn = tasks[0].turns[0].model_copy(update={"user": " ".join(words).title() + f" {number}!", "calls": []})
        pairs = set(pairwise(["", *words, ""]))
        expected = any(len(pairs & other) / len(pairs | other) >= 0.8 for other in kept)
        repeat = seen.admit(str(number), fingerprints(tasks[0].model_copy(update={"id": str(number), "turns": [turn]})))
        verdicts[expected, repeat is not None] += 1
        kept += [] if repeat else [pairs]
    assert verdicts[True, True] > 100 < verdicts[False, False] and not verdicts[False, True] + verdicts[True, False]


def test_validate_stats_and_dedupe_agree_on_what_repeats(some, wordy, tmp_path):
    data = save(tmp_path / "all.jsonl", [*some, echo(wordy[0], "near"), some[1]])
    fresh = {r.id: p.message for r in turnsmith.validate(data) for p in r.problems if p.check == "fresh"}
    assert list(fresh) == ["near", some[1].id] and f"nearly the same wording as {wordy[0].id}" in fresh["near"]
    found = turnsmith.stats(data)
    assert (found.tasks, found.repeats) == (62, 2)
    assert turnsmith.dedupe(data, tmp_path / "clean").rejects == {"fresh": 2}
    assert sorted(ids(tmp_path / "clean")) == sorted(task.id for task in some)
    test, found = [task for task in some if task.split == "test"], turnsmith.stats(tmp_path / "clean", split="test")
    assert found.calls_by_tool == Counter(call.name for task in test for call in task.calls())
    assert (found.turns, found.mix["Split"]) == (sum(len(task.turns) for task in test), {"test": len(test)})


def test_contamination_goes_by_content_and_not_by_id(cli, some, wordy, tmp_path):
    train = [task.model_copy(update={"split": "train"}) for task in wordy[:6]]
    reworded = echo(train[1], "same-plan", plan=True, split="test")
    for turn in reworded.turns:
        turn.user = "Something else entirely."
    namesake = wordy[7].model_copy(update={"id": train[2].id, "split": "test"})
    test = [echo(train[0], "same-words", split="test"), reworded, namesake]
    a, b, both = (save(tmp_path / f"{n}.jsonl", t) for n, t in (("a", train), ("b", test), ("both", train + test)))
    for found in (turnsmith.contamination(a, b), turnsmith.contamination(both)):
        assert (found.reference, found.checked, found.same_shape) == (6, 3, 2)
        assert [tuple(leak.model_dump().values()) for leak in found.leaks] == [
            ("same-words", None, train[0].id),
            ("same-plan", train[1].id, None),
        ]
    status, printed = cli("contamination", a, b, "--report", "leaks.jsonl")
    assert status == 1 and "2 of 3" in printed and len((tmp_path / "leaks.jsonl").read_text().splitlines()) == 2
    assert cli("dedupe", b, "--against", a, "--out", "clean")[0] == cli("contamination", a, "clean")[0] == 0
    assert ids(tmp_path / "clean") == [namesake.id]


def test_merging_keeps_different_tasks_that_share_an_id(some, tmp_path):
    twin = some[9].model_copy(update={"id": some[0].id})
    parts = [save(tmp_path / "a.jsonl", some[:5]), save(tmp_path / "b.jsonl", [some[4], twin, some[5]])]
    turnsmith.merge(parts, tmp_path / "both")
    merged = {task.id: task for task in turnsmith.load(tmp_path / "both")}
    assert len(merged) == 7 and merged[some[0].id] == some[0] and merged[f"{twin.id}~2"].turns == twin.turns
    assert all(report.ok for report in turnsmith.validate(tmp_path / "both"))
    assert turnsmith.merge([tmp_path / "both", parts[1]], tmp_path / "again").categories.total() == 7


def test_filter_and_balance(cli, some, tmp_path):
    data = save(tmp_path / "some.jsonl", some)
    assert cli("filter", data, "--out", "f", "--domains", "travel, trading", "--min-turns", 3, "--max-turns", 5)[0] == 0
    expected = [t.id for t in some if {"travel", "trading"} & set(t.domains) and 3 <= len(t.turns) <= 5]
    assert sorted(ids(tmp_path / "f")) == sorted(expected) and 3 < len(expected) < 30
    assert turnsmith.filter_tasks(data, tmp_path / "few", Filter(split="train,test", limit=2)).sizes == {
        "train": 2,
        "test": 2,
    }
    before = Counter(task.difficulty.level for task in some if task.split == "train")
    for seed in (0, 1):
        assert cli("balance", data, "--out", f"b{seed}", "--by", "difficulty", "--seed", seed)[0] == 0
        after = Counter(task.difficulty.level for task in turnsmith.load(tmp_path / f"b{seed}").tasks("train"))
        assert after == dict.fromkeys(before, min(before.values())) != before
    assert ids(tmp_path / "b0") != ids(tmp_path / "b1")


def test_a_run_selects_the_tasks_that_were_hard(some, tmp_path):
    chosen = [task for task in some if task.category == "base"][:5]
    data = save(tmp_path / "five.jsonl", chosen)
    for run, failed in (("one", (0, 1)), ("two", (0,))):
        lines = [{"id": t.id, "turns": []} if n in failed else t.model_dump() for n, t in enumerate(chosen[:4])]
        (tmp_path / "said.jsonl").write_text("\n".join(map(json.dumps, lines)))
        turnsmith.evaluate(data, tmp_path / run, predictions=tmp_path / "said.jsonl")
    for rate, hard in ((0.5, chosen[:2]), (0, chosen[:1])):
        keep = Filter(hard_in=(tmp_path / "one", tmp_path / "two"), max_pass_rate=rate)
        made = turnsmith.filter_tasks(data, tmp_path / "hard", keep, overwrite=True)
        assert sorted(ids(tmp_path / "hard")) == sorted(task.id for task in hard) and made.rejects["not_played"] == 1
    assert str(tmp_path) not in (tmp_path / "hard" / "turnsmith.json").read_text()
    other = save(tmp_path / "other.jsonl", [echo(task, task.id) for task in chosen])
    with pytest.raises(TurnsmithError, match="a run on other tasks"):
        turnsmith.filter_tasks(other, tmp_path / "none", keep)


def test_a_task_is_found_in_a_run_that_scored_it_as_one_conversation(tmp_path):
    data = Path(__file__).with_name("format_1") / "dataset"
    repairs = [task for task in turnsmith.load(data) if task.has_faults]
    assert any(task.turns[1:] for task in repairs)
    turnsmith.evaluate(data, tmp_path / "run", agent="idle", split="all")
    made = turnsmith.filter_tasks(data, tmp_path / "hard", Filter(hard_in=(tmp_path / "run",)))
    assert made.categories["dual_control"] == len(repairs) and not made.rejects["not_played"]


def test_extending_keeps_the_tasks_and_settings_and_repeats_nothing(tmp_path):
    settings = {"domains": ("trading",), "categories": ("single_turn",), "hold_out": ("shapes",), "seed": 4}
    old = turnsmith.generate(tmp_path / "old", Config(count=100, **settings)).path
    made = turnsmith.generate(tmp_path / "new", Config(count=60, extend=str(old)))
    new = {task.id: task for task in turnsmith.load(made.path)}
    assert len(new) == 160 and all(new[task.id] == task for task in turnsmith.load(old))
    assert made.manifest.categories == {"single_turn": 160} and made.manifest.seed == 4
    assert turnsmith.stats(made.path).repeats == turnsmith.contamination(made.path).same_shape == 0
    for name, avoid in (("blind", ()), ("apart", (str(old),))):
        turnsmith.generate(tmp_path / name, Config(count=100, avoid=avoid, **settings | {"seed": 5}))
        assert bool(turnsmith.contamination(old, tmp_path / name).leaks) != bool(avoid)
    with pytest.raises(TurnsmithError, match="another --hold-out"):
        turnsmith.generate(tmp_path / "leaky", Config(extend=str(old), hold_out=()))


def test_held_out_tools_and_domains_are_neither_called_nor_offered_outside_test(tmp_path):
    turnsmith.generate(
        tmp_path,
        Config(count=60, hold_out=("messaging", "place_order"), **SMALL | {"domains": "trading,math,messaging"}),
    )
    held = {"place_order", *Catalog()["messaging"].tools}
    for task in turnsmith.load(tmp_path):
        named = (
            {call.name for call in task.calls()}
            if task.split == "test"
            else {t["function"]["name"] for t in task.tools}
        )
        assert bool(named & held) == (task.split == "test")
    assert turnsmith.evaluate(tmp_path, tmp_path / "run", agent="oracle", split="train").pass_rate == 1


def test_only_test_uses_held_out_phrasings(tmp_path, monkeypatch):
    from turnsmith.core.grammar import Template
    from turnsmith.pipeline.job import Job

    sampler, domains, hold_out = Job(Config(hold_out=("phrasings",), **SMALL)).prepare()
    blocks = [r.asks for domain in domains.values() for requests in domain.requests.values() for r in requests]
    kept, expand, used = frozenset().union(*map(reserved, blocks)), Template.expand, []
    monkeypatch.setattr(Template, "expand", lambda self, rng: used.append(self) or expand(self, rng))
    splits = Counter()
    for index in range(100):
        used.clear()
        split = hold_out.sample(sampler, index, 0).split
        splits[split, not kept.isdisjoint(used)] += 1
    assert splits["train", False] == 80 and splits["validation", False] == 10 and splits["test", True] >= 9


def test_flags_override_a_config_file_however_it_was_saved(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("turnsmith.flows.generate.run_generation", lambda generation, *_: generation.run())
    text = '\ufeffout = "é set"\r\n\r\nCount = 9\r\nseed = 5\r\ncontext-tokens = 4000\r\ndomains = "trading, math"\r\n'
    (tmp_path / "my récipe.toml").write_bytes(f'{text}categories = ["Base"]\r\n'.encode())
    assert cli("generate", "--config", "my récipe.toml", "--seed", 0, "--count", 3)[0] == 0
    manifest = turnsmith.load(tmp_path / "é set").manifest
    assert manifest.categories == {"base": 3} and manifest.seed == 0
    assert (manifest.config["domains"], manifest.config["context_tokens"]) == (["math", "trading"], 4000)


def test_the_example_configs_can_be_planned(tmp_path, server):
    paths = list(EXAMPLES.glob("*.toml"))
    assert len(paths) >= 4
    for path in paths:
        llm = {"model": "/home/ada/small.gguf", "base_url": server.url} if "llm" in path.name else {}
        manifest = Generation.plan(**Recipe.read(path, out=tmp_path / "x", **llm).arguments()).manifest
        assert manifest.config["model"] == ("small.gguf" if llm else None)
        assert not re.search(r"127\.0\.0\.1|/home", manifest.model_dump_json())


@pytest.mark.parametrize(
    ("words", "config", "cause"),
    [
        ("generate --config c.toml", "cuont = 5", "c.toml: unknown key 'cuont'. Did you mean 'count'?"),
        ("generate --config c.toml", "[push]\ntoken = 'x'", "unknown key 'push.token'"),
        ("generate --config c.toml --count 3", "count = 'many'", "c.toml: count: Input should be a valid integer"),
        ("generate --config c.toml", "count 5", "c.toml is not TOML"),
        ("generate --config c.toml", "seed = 1\nSeed = 2", "given twice"),
        ("generate --config c.toml", "# count = 5", "holds no settings"),
        ("generate --config absent.toml", "", "Cannot read absent.toml"),
        ("generate --hold-out verbs", "", "Cannot hold out 'verbs'"),
        ("generate --domains math --hold-out math", "", "nothing for train"),
        ("generate --extend nowhere", "", "no dataset at nowhere"),
        ("push --config c.toml", "count = 5", "owner/name"),
        ("push", "", "Give a dataset folder"),
        ("filter d.jsonl --out f --categories bass", "", "no task of this dataset has 'bass'"),
        ("filter d.jsonl --out f --min-turns 99", "", "no tasks to write"),
        ("filter d.jsonl --out f --hard-in .", "", "is not a run"),
        ("filter d.jsonl --out f --max-pass-rate 0", "", "needs --hard-in"),
        ("dedupe d.jsonl --out d.jsonl", "", "would destroy the input"),
        ("balance d.jsonl --out f --by colour", "", "Cannot balance by 'colour'"),
        ("stats d.jsonl --split dev", "", "no split 'dev'"),
        ("contamination d.jsonl --split train", "", "two different splits"),
    ],
)
def test_bad_input_gets_one_message(cli, some, tmp_path, words, config, cause):
    save(tmp_path / "d.jsonl", some[:3])
    (tmp_path / "c.toml").write_text(config)
    status, printed = cli(*words.split())
    assert status == 2 and cause in printed and len(printed.splitlines()) == 1, printed
