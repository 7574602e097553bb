import io
import sys

import pytest

import turnsmith
from tests.server import Server
from turnsmith.cli.main import main
from turnsmith.generators.categories import CATEGORIES


@pytest.fixture(scope="session")
def dataset(tmp_path_factory):
    """Tasks of every category and domain. Tests must not change them."""
    out = tmp_path_factory.mktemp("data") / "tasks"
    turnsmith.generate(
        out,
        turnsmith.Config(
            count=420,
            seed=11,
            categories=tuple(name for name, category in CATEGORIES.items() if not category.alone),
            context_tokens=4000,
        ),
    )
    return out


@pytest.fixture(scope="session")
def tasks(dataset):
    return list(turnsmith.load(dataset))


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with Server() as running:
        yield running


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs a command in this process. Returns its exit status and everything that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)

    def run(*words, typed=""):
        monkeypatch.setattr(sys, "argv", ["turnsmith", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, "".join(capsys.readouterr())

    return run
