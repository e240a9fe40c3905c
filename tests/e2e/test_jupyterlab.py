"""A learner's first minutes, in real JupyterLab."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from hooklab import catalog
from hooklab.checking import progress

ADDRESS = r"(http://127\.0\.0\.1:\d+)/\S*token=\w+"


def answer(page, cell, code):
    cell.scroll_into_view_if_needed()
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(f'{code}\n\n\nlab.check("first-call", city_of)')
    page.keyboard.press("ControlOrMeta+Enter")


def test_open_lesson_00_run_it_fail_a_check_mend_it_and_pass(page, serving, tmp_path):
    course, solution = tmp_path / "mín mappe", catalog.exercise("first-call").solution
    page.set_viewport_size({"width": 1280, "height": 9000})  # JupyterLab draws only the cells in view
    with serving("start", course, "--", "--no-browser", until=ADDRESS) as (_, address):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{address[1]}/api/contents")
        page.goto(address[0])
        expect(page.locator(".jp-Notebook h1")).to_contain_text("00 · Start here")
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        expect(page.locator(".jp-OutputArea").get_by_text("○ Not attempted.")).to_have_count(3)
        expect(page.locator(".jp-OutputArea [data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

        cell = page.locator(".jp-CodeCell").nth(2)
        answer(page, cell, solution.replace('["city"]', ""))
        expect(cell.locator(".jp-OutputArea")).to_contain_text("Not yet.")
        expect(cell.locator(".jp-OutputArea")).to_contain_text("returned the whole station")
        answer(page, cell, "def city_of(id):\n    while True:\n        pass")
        expect(cell.locator(".jp-OutputArea")).to_contain_text("so it was stopped")
        answer(page, cell, solution)
        expect(cell.locator(".jp-OutputArea")).to_contain_text("Passed.")
    entry = progress.read(course / progress.FILENAME).exercises["first-call"]
    assert (entry.passed, entry.failures) == (True, 2)
