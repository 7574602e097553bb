import errno
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import fsspec
import pytest
from fsspec.implementations.local import LocalFileSystem

import turnsmith
from turnsmith import Config, TurnsmithError
from turnsmith.pipeline import dispatch, generation
from turnsmith.pipeline.job import Job, Parcel
from turnsmith.pipeline.shards import make_shard

CONFIG = Config(count=20, domains=("trading",), categories=("single_turn",))


@pytest.fixture
def made(monkeypatch):
    """The first index of each shard that is made. Shards are small."""
    starts = []
    monkeypatch.setattr(dispatch, "SHARD_SIZE", 4)
    monkeypatch.setattr(dispatch, "make_shard", lambda *shard: starts.append(shard[1]) or make_shard(*shard))
    return starts


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def stopped(out, config=CONFIG, after=13, **options):
    done = count(1)

    def progress(_):
        if next(done) == after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        generation.Generation.plan(config, out, **options).run(progress=progress)


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_fault_at_any_write_costs_at_most_one_shard(tmp_path, made, monkeypatch, fault):
    turnsmith.generate(tmp_path / "whole", CONFIG)
    shards = len(made)
    for moment in count():
        out, writes = tmp_path / str(moment), count()
        made.clear()

        def failing(write, writes=writes, moment=moment):
            def attempt(*given):
                if next(writes) == moment:
                    raise fault
                return write(*given)

            return attempt

        with monkeypatch.context() as patch:
            for owner, name in ((Path, "replace"), (Path, "write_bytes"), (LocalFileSystem, "mv")):
                patch.setattr(owner, name, failing(getattr(owner, name)))
            try:
                turnsmith.generate(out, CONFIG)
                break
            except (KeyboardInterrupt, OSError, TurnsmithError):
                with pytest.raises(TurnsmithError, match="not a finished"):
                    turnsmith.load(out)
        turnsmith.generate(out, CONFIG)
        assert contents(out) == contents(tmp_path / "whole") and len(made) <= shards + 1, moment
    assert shards >= 4 and moment >= shards + 8


@pytest.mark.parametrize("wrapped", [False, True])
def test_a_ctrl_c_that_a_library_swallows_still_stops_the_run(tmp_path, wrapped):
    def progress(_):
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        if wrapped:
            raise ValueError

    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        with pytest.raises(KeyboardInterrupt):
            generation.Generation.plan(CONFIG, tmp_path).run(progress=progress)
    finally:
        assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


def test_a_finished_dataset_is_left_alone_unless_it_is_damaged(tmp_path, made):
    paths, whole = turnsmith.generate(tmp_path, CONFIG).manifest.paths, contents(tmp_path)
    assert turnsmith.generate(tmp_path, CONFIG).shards_made == 0
    (tmp_path / paths[0]).write_bytes(whole[paths[0]][:3000] + b"oops" + whole[paths[0]][3004:])
    assert turnsmith.generate(tmp_path, CONFIG).shards_made and contents(tmp_path) == whole


def test_a_damaged_shard_is_made_again_and_the_count_may_change(tmp_path, made):
    tmp_path = tmp_path / "é [a]* b"
    stopped(tmp_path / "set")
    first, *others = sorted((tmp_path / "set" / ".shards").glob("*/*.parquet"))
    first.write_bytes(first.read_bytes()[:-9])
    with pytest.raises(TurnsmithError, match="unfinished run with other settings"):
        turnsmith.generate(tmp_path / "set", CONFIG.model_copy(update={"seed": 1}))
    more = CONFIG.model_copy(update={"count": 30})
    assert turnsmith.generate(tmp_path / "set", more).shards_reused == len(others) >= 2
    turnsmith.generate(tmp_path / "whole", more)
    assert contents(tmp_path / "set") == contents(tmp_path / "whole")


def test_shards_of_a_changed_file_are_not_reused(tmp_path, made):
    config = CONFIG.model_copy(update={"personas": str(tmp_path / "people.jsonl")})
    (tmp_path / "people.jsonl").write_text('{"persona": "A judge"}')
    stopped(tmp_path / "set", config)
    (tmp_path / "people.jsonl").write_text('{"persona": "A nurse"}')
    assert turnsmith.generate(tmp_path / "set", config).shards_reused == 0
    assert {task.persona.about for task in turnsmith.load(tmp_path / "set")} == {"A nurse"}


def test_runs_share_an_fsspec_location_and_clear_only_their_own(tmp_path, made):
    files, url = fsspec.filesystem("memory"), f"memory://{tmp_path.name}"
    files.pipe(f"{url}/mine.txt", b"mine")
    stopped(tmp_path / "a", shards=url)
    assert not list((tmp_path / "a").rglob("*.parquet"))
    assert turnsmith.generate(tmp_path / "b", CONFIG, shards=url).shards_reused == 0
    assert turnsmith.generate(tmp_path / "a", CONFIG, shards=url).shards_reused >= 3
    assert contents(tmp_path / "a") == contents(tmp_path / "b") and len(files.find(url)) == 1
    with pytest.raises(TurnsmithError, match="Cannot keep shards at nosuch://bucket") as raised:
        turnsmith.generate(tmp_path / "c", CONFIG, shards="nosuch://ada:secret@bucket")
    assert "secret" not in str(raised.value)


def test_a_parcel_brings_a_users_domain_and_refuses_other_code(tmp_path):
    (tmp_path / "lamp.py").write_text(
        "from turnsmith.kit import Domain, State\nclass Lamp(State):\n    on: bool = False\n"
        "domain = Domain('lamp', Lamp, lambda c: Lamp(today=c.today))\n"
        "@domain.tool('write')\ndef light(state: Lamp) -> None:\n    'Light the lamp.'\n    state.on = True\n"
    )
    config = Config(domains=(str(tmp_path / "lamp.py"),), categories=("base",))
    parcel, here = Parcel.of(config), make_shard(Job(config), 0, 2)
    (tmp_path / "lamp.py").unlink()
    assert make_shard(Job(config, parcel=parcel), 0, 2) == here
    with pytest.raises(TurnsmithError, match="another version"):
        make_shard(Job(config, parcel=replace(parcel, code="older")), 0, 2)


@pytest.mark.skipif(sys.platform == "win32", reason="uses process groups")
def test_workers_do_not_outlive_a_killed_run(tmp_path):
    script = (
        "import sys, turnsmith as t; t.generate(sys.argv[1], "
        "t.Config(count=10**6, domains='trading', categories='single_turn', context_tokens=256000), workers=2)"
    )
    run = subprocess.Popen([sys.executable, "-c", script, tmp_path], stdout=subprocess.PIPE, start_new_session=True)
    try:
        while not list(tmp_path.glob(".shards/*/000000000-*.parquet")):
            assert run.poll() is None
            time.sleep(0.02)
        run.kill()
        run.communicate(timeout=30)  # which ends when the last holder of its output has gone
    except BaseException:
        os.killpg(run.pid, signal.SIGKILL)
        raise
    config = CONFIG.model_copy(update={"context_tokens": 256_000, "count": 5})
    assert turnsmith.generate(tmp_path, config).shards_reused == 1
