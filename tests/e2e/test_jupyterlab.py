"""A learner's first minutes, in real JupyterLab."""

import re
import shutil
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from hooklab import catalog
from hooklab.checking import progress

ADDRESS = r"(http://127\.0\.0\.1:\d+)/\S*token=\w+"
OPEN = """async path => {
    await jupyterapp.commands.execute("docmanager:open", {path, kernelPreference: {shouldStart: false}});
}"""
FOCUS = """() => {
    const cell = document.activeElement.closest(".jp-Cell");
    return [cell && Number(cell.dataset.windowedListIndex), document.activeElement.tagName];
}"""
SETTING = """async ([plugin, name, value]) => {
    const settings = await jupyterapp.pluginRegistry.resolveRequiredService(
        jupyterapp.pluginRegistry._plugins.get("@jupyterlab/apputils-extension:settings").provides);
    await settings.set(`@jupyterlab/${plugin}`, name, value);
}"""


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


def test_every_lesson_renders_untrusted_in_both_themes(page, serving, tmp_path):
    course = shutil.copytree(catalog.ROOT / "notebooks", tmp_path / "stored")  # with outputs, and signed by nobody
    page.set_viewport_size({"width": 1280, "height": 900})
    with serving("start", course, "--", "--no-browser", "--expose-app-in-browser", until=ADDRESS) as (_, address):
        page.goto(address[0])
        expect(page.locator(".jp-Notebook h1")).to_be_visible()
        page.evaluate(SETTING, ["notebook-extension:tracker", "windowingMode", "none"])
        for theme in ("JupyterLab Light", "JupyterLab Dark"):
            page.evaluate(SETTING, ["apputils-extension:themes", "theme", theme])
            expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
            for lesson in catalog.lessons():
                page.evaluate("[...jupyterapp.shell.widgets('main')].forEach(widget => widget.dispose())")
                page.evaluate(OPEN, lesson.notebook.name)
                text, shown = lesson.notebook.read_text(), page.locator(".jp-Notebook")
                expect(shown.locator("h1")).to_contain_text(lesson.title)
                diagrams = text.count("```mermaid") + text.count('"text/vnd.mermaid"')
                expect(shown.locator(".jp-RenderedMermaid img")).to_have_count(diagrams)
                expect(shown.locator("details > summary")).to_have_count(text.count("<summary>"))
                expect(shown.locator("b", has_text="○ Not attempted.")).to_have_count(len(lesson.exercise_ids))
                expect(shown.locator("mjx-container")).to_have_count(0)  # a stray $ would become mathematics


def test_questions_and_links_work_from_the_keyboard(page, serving, tmp_path):
    page.set_viewport_size({"width": 1280, "height": 9000})
    with serving("start", tmp_path / "course", "--", "--no-browser", until=ADDRESS) as (_, address):
        page.goto(address[0])
        question = page.locator(".jp-MarkdownCell", has_text="Question.").first
        expect(question).to_be_visible()
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        target = int(question.get_attribute("data-windowed-list-index"))
        # JupyterLab moves the focus itself while it settles, so choose each key by where the focus is now.
        for _ in range(400):
            if question.locator("details[open]").count():
                break
            at, tag = page.evaluate(FOCUS)
            if at is None:
                page.locator(".jp-Cell").first.focus()
            elif at == target:
                page.keyboard.press("Space" if tag == "SUMMARY" else "Tab")
            else:
                page.keyboard.press("Escape")
                page.keyboard.press("ArrowDown" if at < target else "ArrowUp")
            page.wait_for_timeout(250)
        expect(question.locator("details[open] b")).to_have_text(re.compile(r"Right\.|Not this one\."))
        page.get_by_role("link", name="glossary").press("Enter")
        expect(page.locator(".jp-MarkdownViewer h1")).to_contain_text("Glossary")
