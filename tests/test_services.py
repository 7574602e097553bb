"""Against a real Prefect server and a real Dask cluster, on loopback. Set TURNSMITH_SLOW=1 to run them."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

import turnsmith
from tests.hub import Hub
from tests.test_cli import closed_url

pytestmark = pytest.mark.skipif(not os.environ.get("TURNSMITH_SLOW"), reason="set TURNSMITH_SLOW=1")
ROOT = Path(__file__).parents[1]
QUIET = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
}


@contextmanager
def running(*words, env, **options):
    process = subprocess.Popen([sys.executable, *map(str, words)], env=env, start_new_session=True, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def eventually(ask, seconds=300):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        with suppress(OSError):
            if answer := ask():
                return answer
        time.sleep(0.2)
    raise TimeoutError


def api(env, path, body=None):
    request = Request(
        env["PREFECT_API_URL"] + path, json.dumps(body or {}).encode(), {"Content-Type": "application/json"}
    )
    with urlopen(request) as answer:
        return json.load(answer)


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    """The environment of a process that reports to a Prefect server."""
    url, home = closed_url(), tmp_path_factory.mktemp("prefect")
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT")}
    variables |= QUIET | {"PREFECT_HOME": str(home), "PREFECT_API_URL": f"{url}/api"}
    start = ("-m", "prefect", "server", "start", "--host", "127.0.0.1", "--port", url.rpartition(":")[2])
    with running(*start, env=variables):
        eventually(lambda: api(variables, "/flows/filter") == [])
        yield variables


def test_a_dask_cluster_gives_the_local_rows_though_a_worker_is_killed(env, tmp_path):
    distributed = pytest.importorskip("distributed")
    page = (ROOT / "docs" / "domains.md").read_text("utf-8")
    (tmp_path / "library.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    (elsewhere := tmp_path / "elsewhere").mkdir()  # where "library.py" names nothing
    address, dask = closed_url().replace("http", "tcp"), ("-m", "dask")
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    settings = ("--count", 3000, "--domains", "library.py,trading,messaging", "--categories", "base,single_turn")
    with ExitStack() as stack:
        stack.enter_context(running(*dask, "scheduler", *local, "--port", address.rpartition(":")[2], env=env))
        for _ in range(2):
            stack.enter_context(
                running(*dask, "worker", address, *local, "--no-nanny", "--nthreads", 2, env=env, cwd=elsewhere)
            )
        client = stack.enter_context(distributed.Client(address, timeout=120, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        pids = client.run(os.getpid)
        command = (
            "-m",
            "turnsmith",
            "generate",
            "--out",
            "set",
            *settings,
            "--cluster",
            address,
            "--shards",
            f"file://{tmp_path}/shards",
        )
        run = stack.enter_context(running(*command, env=env, cwd=tmp_path))
        eventually(lambda: run.poll() is not None or list(tmp_path.glob("shards/*/*.parquet")))
        assert run.poll() is None
        os.kill(
            pids[eventually(lambda: next((worker for worker, busy in client.processing().items() if busy), None))],
            signal.SIGKILL,
        )
        assert run.wait() == 0 and len(client.nthreads()) == 1
    config = turnsmith.Config(
        count=3000, domains=(str(tmp_path / "library.py"), "trading", "messaging"), categories="base,single_turn"
    )
    assert (
        turnsmith.load(tmp_path / "set").manifest.paths == turnsmith.generate(tmp_path / "local", config).manifest.paths
    )
    assert not list((tmp_path / "shards").iterdir())
    names = eventually(
        lambda: [run["name"] for run in api(env, "/task_runs/filter") if run["state_type"] == "COMPLETED"]
    )
    assert "assemble" in names and sum(name.startswith("shard-") for name in names) >= 8
    (artifact,) = api(env, "/artifacts/filter", {"artifacts": {"key": {"any_": ["turnsmith-generate"]}}})
    assert "train 2,400" in artifact["data"]


def test_the_example_deployment_publishes_a_tagged_dataset(env, tmp_path):
    (tmp_path / "weekly.py").write_text((ROOT / "examples" / "configs" / "weekly.py").read_text())
    (tmp_path / "weekly.toml").write_text(
        (ROOT / "examples" / "configs" / "weekly.toml").read_text().replace("2000", "60")
    )
    with Hub() as hub, running("weekly.py", env=env | hub.variables(tmp_path / "hf"), cwd=tmp_path):
        (deployment,) = eventually(lambda: api(env, "/deployments/filter"))
        assert deployment["schedules"][0]["schedule"]["cron"] == "0 6 * * 1"
        state = {"type": "SCHEDULED", "state_details": {"scheduled_time": "2026-03-02T06:00:00Z"}}
        started = api(env, f"/deployments/{deployment['id']}/create_flow_run", {"state": state})
        ended = {"id": {"any_": [started["id"]]}, "state": {"type": {"any_": ["COMPLETED", "FAILED", "CRASHED"]}}}
        (run,) = eventually(lambda: api(env, "/flow_runs/filter", {"flow_runs": ended}))
        assert run["state_type"] == "COMPLETED", run["state"]["message"]
        repo = hub.repos["your-name/tool-use-weekly"]
        assert (
            repo.refs["2026-03-02"] == repo.refs["main"]
            and json.loads(repo.files["turnsmith.json"])["seed"] == 20260302
        )
    assert eventually(lambda: {"validate", "upload"} <= {run["name"] for run in api(env, "/task_runs/filter")})
