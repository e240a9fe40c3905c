"""A learner's first minutes, in real JupyterLab."""

import re
import shutil
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from hooklab import catalog, notebooks, routes
from hooklab.checking import progress
from hooklab.workspace import home_page
from servers import JUPYTERLAB

FIRST = "00_start_here.ipynb"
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


LABEL_SIZES = """images => images.map(image => {
    const svg = new DOMParser().parseFromString(decodeURIComponent(image.src.replace(/^.*?,/, "")), "image/svg+xml");
    const [, font] = svg.querySelector("style").textContent.match(/font-size:(\\d+)px/);
    const natural = svg.documentElement.viewBox.baseVal.width, frame = image.closest(".jp-RenderedMermaid");
    return [font * image.getBoundingClientRect().width / natural, frame.scrollWidth > frame.clientWidth + 1];
})"""


def open_lesson_00(page, address):
    page.goto(address[0])
    page.get_by_text("Begin with").get_by_role("link").click()
    expect(page.locator(".jp-Notebook h1")).to_contain_text("00 · Start here")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")


def menu(page, name, item):
    page.get_by_role("menuitem", name=name, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def save(page):
    with page.expect_response(lambda got: got.request.method == "PUT" and FIRST in got.url):
        menu(page, "File", "Save Notebook")


def answer(page, cell, code):
    cell.scroll_into_view_if_needed()
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(f'{code}\n\n\nlab.check("first-call", city_of)')
    page.keyboard.press("ControlOrMeta+Enter")


def test_open_lesson_00_run_it_fail_a_check_fix_it_and_pass(page, serving, tmp_path):
    course, solution = tmp_path / "mín mappe", catalog.exercise("first-call").solution
    page.set_viewport_size({"width": 1280, "height": 9000})  # JupyterLab draws only the cells in view
    with serving("start", course, "--", "--no-browser", until=JUPYTERLAB) as (_, address):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{address[1]}/api/contents")
        open_lesson_00(page, address)
        save(page)
        assert notebooks.state(course / FIRST)[1], "Opening and saving is not work"

        cell = page.locator(".jp-CodeCell").nth(2)
        answer(page, cell, solution)
        expect(cell.locator(".jp-OutputArea")).to_contain_text("Run the lesson's first cell")
        answer(page, cell, catalog.exercise("first-call").starter)
        menu(page, "Run", "Run All Cells")
        expect(page.locator(".jp-OutputArea").get_by_text("Still open in this lesson: 4 of 4")).to_be_visible()
        expect(page.locator(".jp-OutputArea").get_by_text("○ Not attempted.")).to_have_count(4)
        expect(page.locator(".jp-OutputArea [data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

        answer(page, cell, solution.replace('["city"]', ""))
        expect(cell.locator(".jp-OutputArea")).to_contain_text("Not yet.")
        expect(cell.locator(".jp-OutputArea")).to_contain_text("returned the whole station")
        answer(page, cell, "def city_of(id):\n    while True:\n        pass")
        expect(cell.locator(".jp-OutputArea")).to_contain_text("so it was stopped")
        answer(page, cell, solution)
        expect(cell.locator(".jp-OutputArea")).to_contain_text("Passed.")

        # The home page has been open all along, and is current again when it comes into view.
        page.locator(".lm-DockPanel-tabBar").get_by_text(home_page.PAGE).click()
        expect(page.get_by_text(re.compile(r"Step 1 of \d+, with 1 of \d+ exercises passed"))).to_be_visible()
        page.set_viewport_size({"width": 1280, "height": 720})
        page.get_by_text("Go on with").get_by_role("link").click()
        expect(page.get_by_role("heading", name="Exercise: How cold is it?")).to_be_in_viewport()
        page.locator(".jp-Notebook").get_by_role("link", name="Where is it coldest?").click()  # the shortcut
        expect(page.get_by_role("heading", name="Exercise: Where is it coldest?")).to_be_in_viewport()
    entry = progress.read(course / progress.FILENAME).exercises["first-call"]
    assert (entry.passed, entry.failures) == (True, 2)


def test_a_short_route_is_chosen_with_one_click_and_its_link_leads_to_the_end(page, serving, tmp_path):
    course, route = tmp_path / "course", routes.routes()[0]
    page.set_viewport_size({"width": 1280, "height": 720})
    home, notebook = page.locator(".jp-MarkdownViewer:visible"), page.locator(".jp-Notebook:visible")
    with serving("start", course, "--", "--no-browser", until=JUPYTERLAB) as (_, address):
        page.goto(address[0])
        home.get_by_role("link", name="short routes").click()
        expect(choose := home.get_by_title(f"Follow: {route.name}")).to_be_in_viewport()
        choose.click()
        for number, step in enumerate(route.steps, 1):
            expect(home.get_by_text(f"Your route: {route.name}. Step {number} of")).to_be_in_viewport()
            page.screenshot(path=tmp_path / f"step-{number}.png")
            home.get_by_text(re.compile("^(Begin|Go on) with")).get_by_role("link").click()
            expect(notebook.locator("h1")).to_contain_text(f"{step.lesson} · ")
            for id in step.exercises:
                progress.record(course, id, True, "")
            notebook.get_by_role("link", name="Course home", exact=True).click()
        expect(home.get_by_text(f"You have finished {route.name}.")).to_be_in_viewport()
        page.screenshot(path=tmp_path / "finished.png")
        home.get_by_role("link", name="glossary").click()
        home.get_by_role("link", name="Course home").click()
        home.get_by_role("link", name="Go on to the rest of the core").press("Enter")
        expect(home.get_by_text("Your route: The core.")).to_be_in_viewport()
    assert [path.name for path in course.glob("course-home*")] == [home_page.PAGE]


def test_a_lessons_own_wire_cell_says_when_it_shows_something_else(page, serving, tmp_path):
    page.set_viewport_size({"width": 1280, "height": 9000})
    with serving("start", tmp_path / "course", "--", "--no-browser", until=JUPYTERLAB) as (_, address):
        open_lesson_00(page, address)
        for cell in (page.locator(".jp-CodeCell").nth(number) for number in (0, 1, 5)):
            cell.locator(".cm-content").click()
            page.keyboard.press("ControlOrMeta+Enter")
        cell.get_by_text("The lesson's own output", exact=True).click()
        expect(cell.locator("details[open] pre").last).to_contain_text("There is no station ATLANTIS")
        cell.screenshot(path=tmp_path / "note.png")


def test_unsaved_work_survives_a_reset(page, serving, tmp_path):
    course = tmp_path / "course"
    page.set_viewport_size({"width": 1280, "height": 9000})
    with serving("start", course, "--", "--no-browser", until=JUPYTERLAB) as (_, address):
        open_lesson_00(page, address)
        (cell := page.locator(".jp-CodeCell").nth(2)).locator(".cm-content").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text("my_unsaved_answer = 1\n!hooklab reset 00")
        page.keyboard.press("ControlOrMeta+Enter")
        expect(cell.locator(".jp-OutputArea")).to_contain_text("Open 00_start_here.fresh.ipynb")
        save(page)  # as the autosave will: with no question about a changed file
        page.locator(".jp-Notebook").get_by_role("link", name="Course home", exact=True).click()
        page.locator(".jp-MarkdownViewer").get_by_role("link", name="fresh copy").click()
        expect(page.locator(".lm-DockPanel-tabBar")).to_contain_text("00_start_here.fresh.ipynb")
    assert "my_unsaved_answer" in (course / FIRST).read_text()
    assert notebooks.state(course / "00_start_here.fresh.ipynb")[1]


@pytest.mark.parametrize("in_the_dark", [3, pytest.param(None, marks=pytest.mark.soak)], ids=["sample", "all"])
def test_every_lesson_renders_untrusted_in_both_themes_with_readable_diagrams(page, serving, tmp_path, in_the_dark):
    course = shutil.copytree(catalog.ROOT / "notebooks", tmp_path / "stored")  # with outputs, and signed by nobody
    with serving("start", course, "--", "--no-browser", "--expose-app-in-browser", until=JUPYTERLAB) as (_, address):
        page.goto(address[0])
        expect(page.get_by_text("Begin with")).to_be_visible()
        page.evaluate(SETTING, ["notebook-extension:tracker", "windowingMode", "none"])
        for theme, width, count in (("JupyterLab Light", 1280, None), ("JupyterLab Dark", 720, in_the_dark)):
            page.set_viewport_size({"width": width, "height": 720})
            page.evaluate(SETTING, ["apputils-extension:themes", "theme", theme])
            expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
            for lesson in catalog.lessons()[:count]:
                page.evaluate("[...jupyterapp.shell.widgets('main')].forEach(widget => widget.dispose())")
                page.evaluate(OPEN, lesson.notebook.name)
                text, shown = lesson.notebook.read_text(), page.locator(".jp-Notebook")
                expect(shown.locator("h1").first).to_contain_text(lesson.title)
                expect(shown.get_by_text(re.compile(r"cells? hidden"))).to_have_count(text.count("HeadingCollapsed"))
                page.evaluate("jupyterapp.commands.execute('notebook:expand-all-headings')")
                diagrams = text.count("```mermaid") + text.count('"text/vnd.mermaid"')
                expect(shown.locator(".jp-RenderedMermaid img")).to_have_count(diagrams)
                expect(shown.locator("details > summary")).to_have_count(text.count("<summary>"))
                expect(shown.locator("b", has_text="○ Not attempted.")).to_have_count(len(lesson.exercise_ids))
                expect(shown.locator("mjx-container")).to_have_count(0)  # a stray $ would become mathematics
                images = shown.locator(".jp-RenderedMermaid img")
                images.evaluate_all("images => Promise.all(images.map(image => image.decode()))")
                page.evaluate("new Promise(requestAnimationFrame)")
                for size, scrolls in images.evaluate_all(LABEL_SIZES):
                    assert size >= 11 and not (scrolls and width == 1280), (lesson.title, width, size)
                breaks = shown.locator("td pre").evaluate_all("all => all.map(pre => getComputedStyle(pre).wordBreak)")
                assert set(breaks) <= {"normal"}, lesson.title


def test_questions_and_links_work_from_the_keyboard(page, serving, tmp_path):
    page.set_viewport_size({"width": 1280, "height": 9000})
    with serving("start", tmp_path / "course", "--", "--no-browser", until=JUPYTERLAB) as (_, address):
        open_lesson_00(page, address)
        question = page.locator(".jp-MarkdownCell:has(details)").first
        expect(question).to_be_visible()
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
        page.locator(".jp-Notebook").get_by_role("link", name="glossary").press("Enter")
        expect(page.get_by_role("heading", name="Glossary")).to_be_visible()
