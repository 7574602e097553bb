"""Fuzz one reader for some seconds, from real samples. Needs `uv pip install atheris`, and Linux or macOS.

python -m benchmarks.fuzz READER SECONDS FOLDER [SEED]

A crash is any exception but a TurnsmithError, or ten CPU-seconds on one input. The first input of each kind of crash
is saved in FOLDER, and the run goes on. Most mutations keep the JSON whole, so that they get past the parser.
"""

import json
import signal
import sys
import tomllib
import traceback
import warnings
import zlib
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from types import SimpleNamespace

import atheris
import pyarrow as pa
import yaml
from pydantic import BaseModel

with atheris.instrument_imports(include=["turnsmith"], exclude=["turnsmith.api_codebase"]):
    import turnsmith
    from turnsmith.api_codebase import Catalog
    from turnsmith.catalogs.recordings import Recordings
    from turnsmith.catalogs.samples import sample_reply
    from turnsmith.core import grammar, reading
    from turnsmith.core.client import Client, Endpoint
    from turnsmith.core.jsonl import read_jsonl
    from turnsmith.core.rows import SCHEMA, to_row
    from turnsmith.evaluator.agents import Recorded, idle, oracle
    from turnsmith.evaluator.episode import Rules
    from turnsmith.evaluator.metrics import summarize
    from turnsmith.evaluator.model_agent import NativeModel, PromptedModel
    from turnsmith.evaluator.runner import run_episode
    from turnsmith.evaluator.runs import Result
    from turnsmith.evaluator.simulated_user import SimulatedUser
    from turnsmith.generators.llm.writer import rewrite
    from turnsmith.generators.personas import read_personas
    from turnsmith.pipeline.playing import open_game

    for name in ("validate", "import_domain", "retrieve", "Recipe", "report"):
        getattr(turnsmith, name)

from tests.catalogs.rig import ROWS
from tests.test_spec_import import garden

FROZEN, DOMAINS = Path("tests/format_1"), Catalog()
TASKS = {task.id: task for task in turnsmith.load(FROZEN / "tasks.jsonl")}
RECORDED_AGENT = Recorded(FROZEN / "predictions.jsonl")
FIRST = {task.category: task for task in reversed(TASKS.values())}
APIS = turnsmith.load_catalog("messaging")
ODD = [None, True, 0, -1, 2**31, 10**30, 10**400, 0.5, 1e308, float("inf"), float("nan"), [], [[]], [None], {}]
ODD += ["", " ", "_", "\0", "²", "İ", "\ud800", "{", "(", "9" * 5000, "0000-00-00", "9999-12-31", "99:99", "a." * 300]
ODD += [{"$ref": "#"}, json.loads("[" * 190 + "]" * 190), json.loads('{"items":' * 190 + "{}" + "}" * 190)]
PARTS = ("", "", "turns", "turns", "turns", "initial_config", "initial_config", "scenario")
KEYS = ["$ref", "allOf", "anyOf", "type", "enum", "items", "properties", "pattern", "minimum", "maximum", "schema"]
KEYS += ["withheld", "gap", "where", "query", "heard"]


def lines(name):
    return [json.loads(line) for line in (FROZEN / name).read_text("utf-8").splitlines()]


def saved(data, name):
    (path := SCRATCH / name).parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path


def played(task, agent):
    summarize("", [Result.model_validate_json(run_episode(task, 0, agent, DOMAINS, Rules(3)).model_dump_json())])


def tasks(data):
    for task in turnsmith.load(saved(data, "tasks.jsonl")):
        with suppress(turnsmith.TurnsmithError):
            list(turnsmith.validate([task]))
        for agent in oracle, RECORDED_AGENT:
            with suppress(turnsmith.TurnsmithError):
                played(task, agent)
        pa.Table.from_pylist([to_row(task)], SCHEMA)


def predictions(data):
    agent = Recorded(saved(data, "predictions.jsonl"))
    for task_id in TASKS.keys() & agent.predictions:
        played(TASKS[task_id], agent)


def spec(data, name="spec.json"):
    compile(turnsmith.import_domain(saved(data, name), SCRATCH / "api.py", overwrite=True).path.read_text(), "", "exec")


def catalog(data):
    found = turnsmith.retrieve(saved(data, "apis.json"), ["the tide in Bergen"]).catalog
    for position, api in enumerate(found.apis):
        json.dumps([found.digest, found.schema(position), sample_reply(api.result, {}, Random(0))])


def recordings(data):
    saved(data, "messaging/messaging_for_messaging/chat_sign_in.json")
    Recordings(SCRATCH).examples(APIS.apis[0])
    Recordings(saved(data, "recordings.jsonl"))


def template(data):
    for line in grammar.templates.__wrapped__(data.decode(errors="replace")):
        line.pattern.fullmatch(grammar.fill(line.expand(Random(0)), str))


class Prose(BaseModel):
    text: str
    value: object


def prose(data):
    for line in read_jsonl(saved(data, "prose.jsonl"), Prose):
        reading.mentions(line.text, line.value, rounded=True)
        for read in (reading.loosely, reading.asks_something, reading.agrees, reading.says_unable):
            read(line.text)


class Canned(Client):
    """A model whose server always sends the same bytes."""

    def __init__(self, data):
        self.endpoint, self._key, self._local, self.queued, self._data = Endpoint("m"), "", self, 0, data

    def _openai(self):
        return self

    def post(self, *_, **__):
        return self._data


def reply(data):
    for agent in NativeModel, PromptedModel:
        played(FIRST["single_turn"], agent(Canned(data)))
    task = FIRST["dual_control"]
    user = SimulatedUser(Canned(data), task, task.scenario, "none")
    run_episode(task, 0, idle, DOMAINS, Rules(3, max_turns=3), lambda _: user).model_dump_json()


def rewording(data):
    rewrite(FIRST["base"], SimpleNamespace(ask=lambda *_: data.decode(errors="replace"), count=dict)).to_json()


def run(data):
    saved((FROZEN / "run/run.json").read_bytes(), "run/run.json")
    turnsmith.report(saved(data, "run/episodes.jsonl").parent, out=SCRATCH / "page.html")


def manifest(data):
    dataset = turnsmith.load(saved(data, "turnsmith.json").parent)
    dataset.size(), dataset.as_inputs(), next(iter(dataset), None)


def as_toml(table):
    pairs = table.items() if isinstance(table, dict) else ()
    return "\n".join(f"{json.dumps(k)} = {json.dumps(v)}".replace('": ', '" = ') for k, v in pairs)


CALL = {"name": "get_fuel_level", "arguments": "{}"}
SAID = [{"content": None, "tool_calls": [{"id": "a", "function": CALL}]}, {"content": [{"type": "text", "text": "5"}]}]
SAID += [{"content": f"<think></think><tool_call>```json {json.dumps(CALL)}```</tool_call>"}]
SHAPE = {"type": "object", "properties": {"n": {"type": "integer", "minimum": 1, "maximum": 9}, "s": {"enum": ["a"]}}}
MCP = {"tools": [{"name": n, "inputSchema": SHAPE, "outputSchema": SHAPE} for n in ("create_note", "list_notes")]}
TOOL = {
    "tool_name": "T",
    "api_list": [ROWS[0] | {"name": "a", "schema": SHAPE}, {"name": "b", "template_response": {}}],
}
QUERY = {"query_id": 1, "query": "Sign me in.", "relevant": [["messaging", "chat_sign_in"]], "api_list": ROWS[:1]}
RECORDED = [
    {"{'a': [1]}": {"response": 1}},
    {"tool_name": "a", "api_name": "b", "arguments": {"c": 1.0}, "response": 1},
]
FACTS = [
    ("It's -$1,200.5k", -1200500),
    ("On 3 May 2027, 5/3/27", "2027-05-03"),
    ("1. At 2 pm\n", "14:00"),
    ("a", ["b"]),
]
REWORDED = [{"user": f"Hello. {turn.user}", "reply": f"Sure. {turn.reply}"} for turn in FIRST["base"].turns]
HEARD = [{"tool": call.name, "arguments": call.arguments} for call in FIRST["base"].calls()]
MOVES = [{"id": task_id, "moves": SAID} for task_id in list(TASKS)[:1]]
READERS = {
    "tasks": (tasks, [task for task in lines("tasks.jsonl") if task["category"] != "long_context"]),
    "predictions": (predictions, lines("predictions.jsonl")),
    "personas": (lambda d: read_personas(saved(d, "p.jsonl")), [{"persona": "A pilot", "age": 40, "style": "terse"}]),
    "config": (
        lambda d: turnsmith.Recipe.read(saved(d, "c.toml")).arguments(),
        [tomllib.loads(path.read_text()) for path in sorted(Path("examples/configs").glob("*.toml"))],
    ),
    "spec": (spec, [garden(), MCP]),
    "yaml": (lambda d: spec(d, "spec.yaml"), [garden(), MCP]),
    "catalog": (catalog, [ROWS, TOOL, [QUERY], MCP, garden()]),
    "queries": (lambda d: turnsmith.retrieve(APIS, saved(d, "q.jsonl")), [QUERY]),
    "recordings": (recordings, RECORDED),
    "template": (template, ["terse: [Buy|Get [me|]] a {n:share/shares} [of {symbol}|]"]),
    "prose": (prose, [{"text": text, "value": value} for text, value in FACTS]),
    "reply": (reply, [{"choices": [{"message": said}], "usage": {"prompt_tokens": 1}} for said in SAID]),
    "rewording": (rewording, [{"turns": REWORDED, "messages": [{"calls": HEARD}] * len(REWORDED)}]),
    "run": (run, lines("run/episodes.jsonl")),
    "manifest": (manifest, [json.loads((FROZEN / "dataset/turnsmith.json").read_bytes())]),
    "session": (lambda d: open_game(FROZEN / "tasks.jsonl", None, saved(d, "s.json"), ()).score(), MOVES),
}
WRITERS = {"config": as_toml, "yaml": lambda node: yaml.dump(node, Dumper=yaml.CDumper), "template": str}


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from places(value)


def mutate(data, longest, seed):
    rng = Random(seed)
    if rng.random() < 0.15 or READER == "template":
        return atheris.Mutate(data, longest)
    try:
        root = [json.loads(data if rng.random() < 0.5 else "")]
    except (ValueError, RecursionError):
        root = [json.loads(json.dumps(rng.choice(SAMPLES)))]
    with suppress(RecursionError, ValueError):
        for _ in range(rng.choice([1, 1, 2, 4])):
            # Most of a task is schemas, which would otherwise draw most of the changes.
            part = isinstance(root[0], dict) and root[0].get(rng.choice(PARTS))
            spots = list(places(part)) or list(places(root))
            (node, key), (other, its) = rng.choice(spots), rng.choice(spots)
            value = json.loads(json.dumps(rng.choice(ODD) if rng.random() < 0.6 else other[its]))
            if (how := rng.random()) < 0.15 and node is not root:
                del node[key]
            elif how < 0.25 and isinstance(node, dict):
                node[value if isinstance(value, str) else rng.choice(KEYS)] = node.pop(key)
            elif how < 0.35 and isinstance(node, dict):
                node[rng.choice(KEYS)] = value
            elif how < 0.5 and isinstance(node[key], str):
                node[key] = atheris.Mutate(node[key].encode(errors="ignore"), 400).decode(errors="ignore")
            else:
                node[key] = value
        return WRITERS.get(READER, json.dumps)(root[0]).encode()[:longest]
    return data


class Hang(BaseException):
    pass


def hang(*_):
    raise Hang


def attempt(data):
    signal.setitimer(signal.ITIMER_VIRTUAL, 10)
    try:
        read(data)
    except turnsmith.TurnsmithError:
        pass
    except (Exception, Hang) as error:
        own = [frame for frame in traceback.extract_tb(error.__traceback__) if "turnsmith/" in frame.filename]
        where = f"{Path(own[-1].filename).name}:{own[-1].lineno}" if own else "harness"
        kind = f"{type(error).__name__} at {where}"
        if not (path := FOLDER / f"{READER}-{zlib.crc32(kind.encode()):08x}").exists():
            path.write_bytes(data)
            print(f"CRASH {path.name} {kind}: {error!s:.150}".replace("\n", " "), flush=True)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


if __name__ == "__main__":
    READER, seconds, FOLDER, seed = sys.argv[1], sys.argv[2], Path(sys.argv[3]), (sys.argv[4:] or [1])[0]
    FOLDER.mkdir(parents=True, exist_ok=True)
    (read, SAMPLES), SCRATCH = READERS[READER], Path(mkdtemp(dir=FOLDER))
    (SCRATCH / "data").symlink_to((FROZEN / "dataset/data").resolve())
    (SCRATCH / "messaging").mkdir()
    for number, sample in enumerate(SAMPLES):
        saved(WRITERS.get(READER, json.dumps)(sample).encode(), f"corpus/{number}")
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGVTALRM, hang)
    options = [f"-max_total_time={seconds}", f"-seed={seed}", "-print_final_stats=1", f"-artifact_prefix={FOLDER}/"]
    options += ["-len_control=0", f"-max_len={400 if READER == 'template' else 80_000}", str(SCRATCH / "corpus")]
    atheris.Setup([sys.argv[0], *options], attempt, custom_mutator=mutate)
    atheris.Fuzz()
