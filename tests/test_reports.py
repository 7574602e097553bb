"""The HTML pages, in a real browser."""

import json
import os
import shutil

import pytest

import turnsmith

MARKUP = "<img src=x onerror=\"document.title='hacked'\"></details><script>document.title='hacked'</script>"


@pytest.fixture(scope="module")
def visit():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)

        def open_page(path):
            page, trouble = browser.new_page(), []
            page.on("pageerror", trouble.append)
            page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
            page.goto(path.as_uri())
            assert not trouble and "hacked" not in page.title() and page.locator("img").count() == 0
            return page

        yield open_page


def test_the_dataset_page(visit, tasks, tmp_path):
    marked = [task.model_copy(deep=True) for task in tasks[:40]]
    marked[0].turns[0].user = marked[0].id = MARKUP
    (tmp_path / "tasks.jsonl").write_text("\n".join(task.to_json() for task in marked), "utf-8")
    turnsmith.report(tmp_path / "tasks.jsonl", out=tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    assert page.locator(".figures b").first.inner_text() == "40" and page.locator("svg path").count() > 50
    assert page.locator("details:visible").count() == 40
    page.fill("#filter", "onerror")
    page.locator("details:visible summary").click()
    assert page.locator("details:visible .user").first.inner_text() == MARKUP


def test_the_runs_page(visit, dataset, tasks, tmp_path):
    tests = [json.loads(task.to_json()) for task in tasks if task.split == "test"]
    for task in tests[:9]:
        task["turns"][0] = {"calls": [{"name": MARKUP, "arguments": {MARKUP: MARKUP}}], "reply": MARKUP}
    (tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, tests)))
    turnsmith.evaluate(dataset, tmp_path / "mine", predictions=tmp_path / "mine.jsonl")
    turnsmith.evaluate(dataset, tmp_path / "oracle", agent="oracle")
    turnsmith.report(tmp_path / "mine", tmp_path / "oracle", out=tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    assert page.locator("#leaderboard b").all_inner_texts() == ["100.0%", "78.6%"]
    assert page.locator("#pairs td").all_inner_texts() == ["oracle, mine", "42", "9", "0", "0.00391", "significant"]
    page.fill("#filter", "failed wrong_tool")
    assert page.locator("details:visible").count() == 9
    page.locator("details:visible summary").first.click()
    assert page.locator(".reply:visible").all_inner_texts()[:2] == [
        MARKUP,
        next(t for t in tasks if t.split == "test").turns[0].reply,
    ]
