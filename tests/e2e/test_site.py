"""`make site`, in a browser. The `page` fixture fails a test whose pages ask another host for anything."""

import re
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urldefrag

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from hooklab import catalog, notebooks

SITE = catalog.ROOT / "site"
FROM_WORK = {  # as a reader would meet them: with other names, and inside a log line
    "[2026-10-01, 05:00:03 UTC] {taskinstance.py:3311} ERROR - Task failed with exception\n"
    "airflow.sdk.exceptions.AirflowNotFoundException: The conn_id `crm_prod` isn't defined": ["00", "03", "04"],
    "jinja2.exceptions.TemplateNotFound: 'load-orders.sh' not found in search path: '/dags'": ["09"],
    "TypeError: ShopHook.__init__() got multiple values for argument 'method'": ["05"],
    "sqlite3.OperationalError: database is locked": ["18"],
}
SURVEY = """() => ({
    ids: [...document.querySelectorAll("[id]")].map(each => each.id),
    links: [...document.querySelectorAll("a[href]")].map(each => each.href),
    spill: document.documentElement.scrollWidth - innerWidth,
    background: getComputedStyle(document.body).backgroundColor.match(/\\d+/g).slice(0, 3).map(Number),
    labels: [...document.querySelectorAll(".diagram svg")].map(
        svg => parseFloat(getComputedStyle(svg).fontSize) * svg.clientWidth / svg.viewBox.baseVal.width),
    prose: [...document.querySelectorAll("article > p")].map(each => each.innerText).join("\\n"),
})"""


@pytest.fixture(scope="module")
def site(real_environment):
    subprocess.run(["make", "site"], cwd=catalog.ROOT, env=real_environment, check=True)
    handler = partial(SimpleHTTPRequestHandler, directory=SITE.parent)  # under a path, as a code host serves it
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site"
        server.shutdown()


def test_every_page_reads_on_a_phone_in_the_dark_and_every_link_leads_somewhere(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site}/index.html")  # by day, first
    page.emulate_media(color_scheme="dark")
    faults, seen = [], {}
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("response", lambda response: response.ok or faults.append(response.url))
    lessons = {f"notebooks/{lesson.folder.name}.html": lesson for lesson in catalog.lessons()}
    paths = {path.relative_to(SITE).as_posix() for path in SITE.rglob("*.html")} - {"404.html"}
    docs = {f"docs/{path.stem}.html" for path in catalog.ROOT.glob("docs/*.md")}
    assert {*lessons, *docs, "notebooks/glossary.html", "notebooks/reference.html"} <= paths
    for path in sorted(paths):
        page.goto(f"{site}/{path}")
        expect(page.locator(".diagram:not(:has(svg))")).to_have_count(0)
        seen[f"{site}/{path}"] = found = page.evaluate(SURVEY)
        assert found["spill"] <= 0 and max(found["background"]) < 64 and min(found["labels"], default=11) >= 11, path
        assert not re.search(r"^(- |\| |```|#+ )|\]\(", found["prose"], re.MULTILINE), f"Raw Markdown in {path}"
        if lesson := lessons.get(path):
            text, cells = lesson.notebook.read_text(), notebooks.load(lesson.notebook)["cells"]
            outputs = sum(len(cell.get("outputs", [])) for cell in cells if not cell["metadata"])
            assert page.locator(".output, .diagram").count() == outputs + text.count("```mermaid")
            assert page.locator("details:not([open]):has(b:text-is('Right.'))").count() == text.count("**Question.**")
            assert page.locator("details.help:not([open])").count() == 3 * len(lesson.exercise_ids)
    assert faults == []
    for here, found in seen.items():
        for address, heading in (urldefrag(link) for link in found["links"] if link.startswith("http://127.")):
            assert address in seen and unquote(heading) in ["", *seen[address]["ids"]], (here, address, heading)


def test_a_solution_unfolds_and_the_search_works_with_no_server(site, page):
    page.goto((SITE / "notebooks" / "00_start_here.html").as_uri())
    expect(solution := page.locator("details.help pre").first).to_be_hidden()
    page.get_by_text("Solution", exact=True).first.click()
    assert solution.inner_text().strip() == catalog.exercise("first-call").solution
    assert "00_start_here" in search(page, "TypeError: 'Response' object is not subscriptable")[0]


def search(page, text):
    """The pages that a pasted text finds, the best first."""
    box, results = page.get_by_role("textbox", name="Search"), page.locator(".md-search-result__item > a:first-child")
    box.clear()
    expect(results).to_have_count(0)
    box.fill(text)
    expect(results.first).to_be_visible()
    return results.evaluate_all("links => links.map(link => link.href)")


def messages(lesson):
    """The errors that a lesson's table quotes, and those that its cells show, with their details."""
    table = lesson.source.partition("## Common errors")[2]
    for symptom in re.findall(r"^\| (`.+?) \|", table, re.MULTILINE):
        quoted = MarkdownIt().parseInline(symptom)[0].children[0].content
        if len(quoted.split()) >= 4:
            yield quoted
    for cell in notebooks.load(lesson.notebook)["cells"]:
        for output in cell.get("outputs", []):
            yield from re.findall(r"✗ Raised\n(.+)", "".join(output.get("data", {}).get("text/plain", "")))


@pytest.mark.parametrize("every", [8, pytest.param(1, marks=pytest.mark.soak)], ids=["sample", "all"])
def test_a_pasted_error_finds_a_lesson_that_explains_it(site, page, every):
    explained = {}
    for lesson in catalog.lessons():
        for message in messages(lesson):
            explained.setdefault(message, []).append(lesson.folder.name)
    page.goto(f"{site}/index.html")
    for message, lessons in [*explained.items()][::every] + [*FROM_WORK.items()]:
        found = search(page, message)[:3]
        assert any(f"/{name}" in address for address in found for name in lessons), (message, found)
    assert len(explained) > 100
