import shlex
import shutil
import subprocess
import sys

import pytest
from huggingface_hub import DatasetCard, constants

import turnsmith
from tests.hub import READ, WRITE, Hub, Refused
from tests.test_cli import separately
from turnsmith import Config, TurnsmithError
from turnsmith.core.card import Card

SMALL = {"domains": ("trading", "messaging"), "categories": ("base",)}
NAME = "ada/tasks"


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with Hub() as running:
        for name, value in running.variables(tmp_path / "hf").items():
            monkeypatch.setenv(name, value)
        monkeypatch.delenv("HUGGING_FACE_HUB_TOKEN", raising=False)
        # The client read its environment when it was imported.
        for name, value in {
            "ENDPOINT": running.url,
            "HUGGINGFACE_CO_URL_TEMPLATE": running.url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "hf" / "hub"),
            "HF_TOKEN_PATH": str(tmp_path / "hf" / "token"),
            "AGENT_HARNESSES_PATH": str(tmp_path / "hf" / "agents.json"),
            "HF_HUB_DISABLE_XET": True,
            "HF_HUB_DISABLE_TELEMETRY": True,
            "HF_HUB_OFFLINE": False,
        }.items():
            monkeypatch.setattr(constants, name, value)
        yield running


@pytest.fixture(scope="module")
def sets(tmp_path_factory):
    home = tmp_path_factory.mktemp("sets")
    return [turnsmith.generate(home / str(seed), Config(count=40, seed=seed, **SMALL)).path for seed in (1, 2)]


def rows(data):
    return [task.to_json() for task in turnsmith.load(data)]


def test_a_push_is_private_and_one_commit_and_loads_by_id_and_revision(hub, sets, tmp_path):
    hub.part = min(path.stat().st_size for path in (sets[0] / "data").iterdir())
    first = turnsmith.push(sets[0], NAME, tag="v1")
    repo = hub.repos[NAME]
    assert repo.private and first.private and list(repo.commits)[1:] == [first.revision]
    assert len(hub.blobs) == 3 and len({part.split("/")[0] for part in hub.parts}) == 2, "one whole, and two in parts"
    assert turnsmith.push(sets[0], NAME).revision == first.revision, "nothing has changed"
    turnsmith.push(sets[1], NAME)
    assert rows(first.data) == rows(f"{NAME}@v1") == rows(sets[0]) and rows(NAME) == rows(sets[1])
    summary = turnsmith.evaluate(f"{NAME}@v1", tmp_path / "run", agent="oracle")
    assert summary.pass_rate == 1 and "base-1-" in (tmp_path / "run" / "episodes.jsonl").read_text("utf-8")
    assert turnsmith.dedupe(f"{NAME}@v1", tmp_path / "copy").config["data"] == [first.data]
    with pytest.raises(TurnsmithError, match="already has the tag"):
        turnsmith.push(sets[0], NAME, tag="v1")


def test_the_card_is_complete_and_its_command_makes_the_same_rows(hub, sets, cli, tmp_path, monkeypatch):
    turnsmith.merge(sets, tmp_path / "both")
    made = turnsmith.filter_tasks(tmp_path / "both", tmp_path / "long", turnsmith.Filter(min_turns=3))
    turnsmith.push(tmp_path / "long", NAME, public=True, license="MIT")
    files = hub.repos[NAME].files
    card = DatasetCard(files["README.md"].decode())
    assert card.data.license == "mit" and not hub.repos[NAME].private
    assert [path for split in card.data["configs"][0]["data_files"] for path in split["path"]] == made.paths
    example, count = next(iter(turnsmith.load(tmp_path / "long"))), made.categories.total()
    for part in (example.turns[0].user, f"replayed all {count} tasks", "a task)", "no language model", f'"{NAME}"'):
        assert part in card.text
    assert set(files) == {".gitattributes", "README.md", "turnsmith.json", *made.paths}
    for secret in (WRITE, "127.0.0.1", str(tmp_path.parent)):
        assert secret not in card.content + files["turnsmith.json"].decode()
    monkeypatch.setattr("turnsmith.flows.generate.run_generation", lambda generation, *_: generation.run())
    for command in card.text.split("```sh\n")[1].split("\n```")[0].splitlines():
        assert cli(*shlex.split(command)[1:])[0] == 0, command
    assert turnsmith.load(tmp_path / "DIR").manifest.paths == made.paths


def test_a_second_push_removes_its_stale_shards_and_nothing_else(hub, sets, tmp_path):
    turnsmith.push(sets[0], NAME, license="mit")
    repo, theirs = hub.repos[NAME], {"data/train-00000-0123456789ab.parquet": b"theirs", ".gitignore": b"*.parquet"}
    other = b"configs:\n- config_name: other\n  data_files: x.csv\n"
    edited = repo.files["README.md"].replace(b"configs:\n", other) + b"\nWritten on the Hub.\n"
    repo.commit(repo.files | theirs | {"README.md": edited})
    mine = shutil.copytree(sets[1], tmp_path / "mine")
    (mine / "README.md").write_text((mine / "README.md").read_text("utf-8") + "\nWritten here.\n", "utf-8")
    (mine / "secrets.txt").write_text("not for upload")
    assert [turnsmith.push(mine, NAME).removed for _ in range(2)] == [3, 0]
    paths = turnsmith.load(mine).manifest.paths
    assert set(repo.files) == {".gitattributes", "README.md", "turnsmith.json", *paths, *theirs}
    card = DatasetCard(repo.files["README.md"].decode())
    assert card.text.count("Written on the Hub.") == card.text.count("Written here.") == card.text.count("## Use") == 1
    assert card.data.license == "mit" and [c["config_name"] for c in card.data["configs"]] == ["default", "other"]
    assert rows(NAME) == rows(mine)


def test_a_push_that_fails_at_any_request_leaves_the_old_dataset(hub, sets):
    turnsmith.push(sets[0], NAME)
    repo = hub.repos[NAME]
    before, blobs = dict(repo.commits), dict(hub.blobs)
    for step in ("create", "preupload", "batch", "/lfs/", "/2", "verify", "validate-yaml", "commit/main"):

        def fail(method, path, step=step):
            if method != "GET" and (path.endswith(step) or (step in path and step != "/2")):
                raise Refused(400, "", "Cut off")

        hub.before, hub.blobs = fail, dict(blobs)
        with pytest.raises(TurnsmithError, match="Cannot push"):
            turnsmith.push(sets[1], NAME)
        assert repo.commits == before, step
    hub.before = lambda _, path: "commit/main" in path and repo.commit(repo.files | {"new.txt": b"x"})
    with pytest.raises(TurnsmithError, match="someone else changed"):
        turnsmith.push(sets[1], NAME)
    hub.before = lambda *_: None
    assert rows(NAME) == rows(sets[0]) and rows(turnsmith.push(sets[1], NAME).data) == rows(sets[1])


def test_each_refusal_names_its_cause_and_changes_nothing(hub, sets, tmp_path, monkeypatch):
    tasks = list(turnsmith.load(sets[0]))
    tasks[3].turns[0].calls[0].result = "forged"
    (tmp_path / "bad.jsonl").write_text("\n".join(task.to_json() for task in tasks), "utf-8")
    turnsmith.merge([tmp_path / "bad.jsonl"], tmp_path / "bad")
    with pytest.raises(TurnsmithError, match=f"1 of 40 tasks fail validation, such as {tasks[3].id}: executable"):
        turnsmith.push(tmp_path / "bad", NAME)
    assert not hub.requests
    hub.create("ada/open", private=False)
    hub.create("ada/newer", files={"turnsmith.json": b'{"format": 2}'})
    hub.create("ada/other", files={"README.md": b"---\nconfigs:\n- config_name: default\n---\n"})
    for token, data, name, options, cause in (
        ("", sets[0], NAME, {}, "no Hugging Face token"),
        (READ, sets[0], NAME, {}, "read-only"),
        (READ, sets[0], "ada/open", {"public": True}, "read-only"),
        ("hf_expired", sets[0], NAME, {}, "does not accept the token"),
        (WRITE, sets[0], "tasks", {}, "owner/name"),
        (WRITE, tmp_path / "bad.jsonl", NAME, {}, "Only a dataset folder"),
        (WRITE, sets[0], "ada/open", {}, "is public"),
        (WRITE, sets[0], "ada/open", {"public": True, "license": "mine"}, '"license" must be'),
        (WRITE, sets[0], "ada/newer", {}, "ada/newer has format 2"),
        (WRITE, sets[0], "ada/other", {}, "holds another dataset"),
    ):
        monkeypatch.setenv("HF_TOKEN", token)
        with pytest.raises(TurnsmithError, match=cause) as raised:
            turnsmith.push(data, name, **options)
        assert "\n" not in str(raised.value) and "hf_" not in str(raised.value)
    assert NAME not in hub.repos and all(len(repo.commits) == 1 for repo in hub.repos.values())
    for token, name, cause in (
        (READ, "ada/newer", "ada/newer has format 2"),
        (READ, "ada/open", "not a turnsmith dataset"),
        (READ, "ada/open@v9", "no such branch, tag or commit"),
        ("", "ada/other", "private"),
    ):
        monkeypatch.setenv("HF_TOKEN", token)
        with pytest.raises(TurnsmithError, match=cause):
            turnsmith.load(name)


def test_the_command_pushes_and_datasets_loads_it_by_id(hub, sets, tmp_path):
    done = separately("push", sets[0], NAME, home=tmp_path / "prefect")
    assert done.returncode == 0 and f"Revision: {hub.repos[NAME].refs['main']} (private)" in done.stdout, done.stderr
    script = (
        "import datasets; datasets.config.USE_PARQUET_EXPORT = False  # which would ask another host\n"
        f"print(datasets.load_dataset('{NAME}').num_rows)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "{'train': 32, 'validation': 4, 'test': 4}" in printed


@pytest.mark.parametrize("header", ["updated: 2027-13-45", "- a list", "configs: 3", "a: [", "a: " + "[" * 3000])
def test_a_header_that_cannot_be_read_gets_one_message(header):
    with pytest.raises(TurnsmithError, match="not the YAML of a dataset card"):
        Card(f"---\n{header}\n---\nNotes")
