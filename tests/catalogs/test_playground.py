"""The playground, in a real browser."""

import os
import shutil
import threading

import pytest

import turnsmith
from tests.catalogs.rig import FORECAST, ROWS, calling, row, write_lines
from tests.test_reports import MARKUP


def test_a_request_is_retrieved_for_called_and_answered(tmp_path):
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    seen = threading.Event()

    def agent(messages, tools):
        if messages[-1]["role"] == "user":
            return calling(FORECAST, city="Oslo")
        return f"Sunny. {MARKUP}" if seen.wait(60) else "The call was not shown before the answer."

    catalog = write_lines(tmp_path / "apis.jsonl", [*ROWS, row("Weather", MARKUP, "Forecast", "")])
    server, trouble = turnsmith.playground(catalog, agent=agent), []
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            page.on("pageerror", trouble.append)
            page.route(lambda url: not url.startswith(server.url), lambda route: trouble.append(route) or route.abort())
            page.goto(server.url)
            page.get_by_label("Request").fill("What is the forecast for Oslo?")
            page.get_by_label("dfsdt").check()
            page.get_by_role("button", name="Run").click()
            page.wait_for_function("[...document.querySelectorAll('textarea')].some(t => t.value.includes('(seeded)'))")
            assert page.get_by_label("Best matches").input_value().startswith("Weather > Sky Watch > getForecast")
            assert f'Called: {FORECAST} {{"city":"Oslo"}}' in page.get_by_label("Steps").input_value()
            seen.set()
            expect(page.get_by_label("Answer")).to_have_value(f"Sunny. {MARKUP}", timeout=30_000)
            assert server.url.startswith("http://127.0.0.1:") and "hacked" not in page.title() and not trouble
    finally:
        seen.set()
        server.close()
