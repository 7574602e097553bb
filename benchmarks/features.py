"""Each feature as a call and as a command that do the same work."""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import NamedTuple

import turnsmith as t
from benchmarks.spec_import import large_spec
from turnsmith.api_codebase import BUILT_IN
from turnsmith.evaluator.episode import as_tool_call
from turnsmith.generators.categories import CATEGORIES
from turnsmith.pipeline.exporting import FORMATS

QUERIES = 200


class Feature(NamedTuple):
    name: str
    size: int
    """Tasks, or else the operations of a spec or the APIs of a catalog."""
    api: Callable[[Path], object]
    words: Callable[[Path], list[object]] | None
    prepare: Callable[[], object] = lambda: None


def features(home: Path, size: int, seed: int) -> Iterator[Feature]:
    """All of them at one size. Their inputs are made in `home`, when first needed."""
    home.mkdir()
    for option, name in [*(("categories", name) for name in CATEGORIES), *(("domains", name) for name in BUILT_IN)]:
        config = t.Config(count=size, seed=seed, **{option: (name,)})
        words = "generate", "--count", size, "--seed", seed, f"--{option}", name
        yield Feature(f"generate --{option} {name}", size, partial(t.generate, config=config), _with_out(*words))
    yield from _on_a_dataset(home, size, seed)
    yield Feature("RL environment", size, lambda _: _practise(size, seed), None)
    yield from _on_outside_files(home, size, seed)


def _with_out(*words: object, suffix: str = "") -> Callable[[Path], list[object]]:
    return lambda out: [*words, "--out", out.with_suffix(suffix)]


def _on_a_dataset(home: Path, size: int, seed: int) -> Iterator[Feature]:
    data, lines, run = home / "data", home / "tasks.jsonl", home / "run"

    @cache
    def prepare() -> None:
        t.generate(data, t.Config(count=size, seed=seed, categories=("base",)))
        t.export(data, lines)
        t.evaluate(data, run, agent="idle", split="all")

    def feature(name, api, words):
        return Feature(name, size, api, words, prepare)

    yield feature("validate", lambda _: list(t.validate(data)), lambda _: ["validate", data])
    yield feature("validate JSONL", lambda _: list(t.validate(lines)), lambda _: ["validate", lines])
    for option, value in (("agent", "oracle"), ("agent", "idle"), ("predictions", lines)):
        yield feature(
            f"evaluate {value if option == 'agent' else option}",
            partial(t.evaluate, data, split="all", **{option: value}),
            _with_out("evaluate", data, "--split", "all", f"--{option}", value),
        )
    for name in FORMATS:
        words = _with_out("export", data, "--format", name, "--split", "all")
        yield feature(f"export {name}", partial(t.export, data, format=name, split="all"), words)
    for path in (data, run):
        words = _with_out("report", path, suffix=".html")
        yield feature(f"report {path.name}", lambda out, path=path: t.report(path, out=out.with_suffix(".html")), words)
    yield feature("stats", lambda _: t.stats(data), lambda _: ["stats", data])
    yield feature("contamination", lambda _: t.contamination(data), lambda _: ["contamination", data])
    yield feature("dedupe", partial(t.dedupe, data), _with_out("dedupe", data))
    yield feature("merge", partial(t.merge, [data, data]), _with_out("merge", data, data))


def _practise(episodes: int, seed: int) -> None:
    env = t.environment(t.Config(seed=seed, categories=("base",)))
    for _ in range(episodes):
        env.reset()
        for turn in env.task.turns:
            for call in turn.calls:
                env.step({"tool_calls": [as_tool_call(call.name, call.arguments)]})
            env.step(turn.reply)


def _on_outside_files(home: Path, size: int, seed: int) -> Iterator[Feature]:
    spec, apis, queries = home / "spec.json", home / "apis.jsonl", home / "queries.jsonl"
    yield Feature(
        "domain import",
        size,
        lambda out: t.import_domain(spec, out.with_suffix(".py")),
        _with_out("domain", "import", spec, suffix=".py"),
        lambda: spec.write_text(json.dumps(large_spec(size // 5))),
    )
    if found := find_spec("bfcl_eval"):
        folder = found.submodule_search_locations[0]
        yield Feature("import bfcl", 800, partial(t.import_bfcl, folder), _with_out("import", "bfcl", folder))
    yield Feature(
        f"retrieve, {QUERIES} queries",
        10 * size,
        lambda out: t.retrieve(apis, queries, top=20, out=out),
        _with_out("retrieve", apis, "--queries", queries, "--top", 20),
        partial(_make_catalog, apis, queries, 10 * size, Random(seed)),
    )


def _make_catalog(apis: Path, queries: Path, size: int, rng: Random) -> None:
    """Word salad from the built-in tools' descriptions. `retrieval` measures real APIs."""
    vocabulary = [word for api in t.load_catalog(list(BUILT_IN)).apis for word in api.description.split()]

    def text(length: int) -> str:
        return " ".join(rng.choices(vocabulary, k=length))

    rows = (
        {"category_name": f"c{n % 49}", "tool_name": f"t{n // 5}", "api_name": f"a{n}", "api_description": text(25)}
        for n in range(size)
    )
    apis.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    queries.write_text("".join(f"{json.dumps({'query_id': n, 'query': text(40)})}\n" for n in range(QUERIES)))
