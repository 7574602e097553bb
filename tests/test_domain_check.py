import subprocess
import sys

import pytest

import turnsmith
from turnsmith.api_codebase import BUILT_IN

FINISH = '    return update(job, status="done")'
BREAKAGES = {
    "effect": ("    return state.members", "    return [state.members.pop(), *state.members]", "list_members"),
    "refusal": ('    if job.status == "done":', '    job.title += "!"\n    if job.status == "done":', "finish_job"),
    "result": ("    return state.jobs\n", '    return [{"job_id": "x"}]\n', "list_jobs"),
    "state": (FINISH, '    job.status = "over"\n    return job.model_copy(update={"status": "done"})', "finish_job"),
    "determinism": (FINISH, "    return update(job, title=str(next(COUNTER)))", "finish_job"),
    "description": ('    """Get a job."""\n', "", "get_job"),
    "source": (
        "def delete_job(state: Board, job_id: int",
        "def delete_job(state: Board, job_id: int, x: bytes",
        "delete_job",
    ),
    "unreached": (FINISH, '    raise Refusal("Closed for the day.")', "finish_job"),
}


@pytest.fixture
def source(tmp_path):
    return turnsmith.new_domain("board", tmp_path / "board.py")[0].read_text("utf-8")


def errors(tmp_path, source):
    (path := tmp_path / "broken.py").write_text(source, "utf-8")
    (checked,) = turnsmith.check_domains([str(path)])
    assert all(finding.file == str(path) for finding in checked.findings)
    return [(f.check, source.splitlines()[f.line - 1], f.message) for f in checked.findings if not f.warning]


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_built_in_domain_passes(name):
    (checked,) = turnsmith.check_domains([name])
    assert checked.ok, checked.findings
    assert checked.valid.total() > 40


def test_a_new_domain_passes_its_check_and_its_own_tests_and_is_not_overwritten(cli, tmp_path):
    assert cli("domain", "new", "odd-jobs")[0] == 0
    status, printed = cli("domain", "check", "odd_jobs.py")
    assert status == 0 and "0 errors and 0 warnings" in printed and "6 of 6 tools" in printed and "User: " in printed
    assert "There is no" not in printed
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_odd_jobs.py"]
    assert "2 passed" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    for name, cause in ("odd_jobs", "exists"), ("json", "could not import"), ("../x", "cannot be a domain's name"):
        status, printed = cli("domain", "new", name)
        assert status == 2 and cause in printed


@pytest.mark.parametrize("check", BREAKAGES)
def test_each_kind_of_fault_is_found_at_its_tool(tmp_path, source, check):
    old, new, tool = BREAKAGES[check]
    assert old in source
    broken = source.replace(old, new) + "\nCOUNTER = iter(range(10**9))\n"
    found = [(line, message) for name, line, message in errors(tmp_path, broken) if name == check]
    assert any(tool in message and f"{line}\ndef {tool}(" in broken for line, message in found), found


@pytest.mark.parametrize(
    ("check", "line"),
    [
        ("crash", "    title[3]"),  # only on an odd argument
        ("crash", "    state.nothing"),
        ("determinism", "    state.today = date.today()"),
    ],
)
def test_a_crash_or_a_look_at_the_clock_is_found_at_its_line(tmp_path, source, check, line):
    broken = source.replace("    if due_date <", f"{line}\n    if due_date <")
    assert (check, line) in [found[:2] for found in errors(tmp_path, broken)]


def test_the_command_exits_with_1_on_an_error(cli, tmp_path, source):
    (tmp_path / "broken.py").write_text(source.replace(*BREAKAGES["unreached"][:2]), "utf-8")
    status, printed = cli("domain", "check", "--domains", "broken.py")
    assert status == 1 and "broken.py:" in printed and "Closed for the day." in printed
