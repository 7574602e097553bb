import pytest

from tests.catalogs.rig import ROWS, write_lines


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))


@pytest.fixture
def apis(tmp_path):
    return write_lines(tmp_path / "apis.jsonl", ROWS)
