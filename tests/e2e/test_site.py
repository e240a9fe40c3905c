"""`make site`, in a browser. The `page` fixture fails a test whose pages ask another host for anything."""

import re
import shlex
import shutil
import subprocess
import sys
import threading
import tomllib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urldefrag

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from hooklab import catalog, notebooks, routes
from hooklab.drills import texts
from hooklab.drills.drill import Drill

SITE = catalog.ROOT / "site"
REPO = "https://git.example.org/o'neil/$(x)`y`/\"><b>[a](README.md)\\1&amp;{{z}}.git"  # markup, in each language
ERROR_FILES = sorted(Path(__file__).parent.glob("*_errors.toml"))
SURVEY = """() => ({
    ids: [...document.querySelectorAll("[id]")].map(each => each.id),
    links: [...document.querySelectorAll("a[href]")].map(each => each.href),
    background: getComputedStyle(document.body).backgroundColor.match(/\\d+/g).slice(0, 3).map(Number),
    labels: [...document.querySelectorAll(".diagram svg")].map(
        svg => parseFloat(getComputedStyle(svg).fontSize) * svg.clientWidth / svg.viewBox.baseVal.width),
    prose: [...document.querySelectorAll(":is(article, .deeper) > p")].map(each => each.innerText).join("\\n"),
})"""
UNFOLD = """() => document.querySelectorAll("details").forEach(fold => fold.open = true)"""
CUT = """() => {
    const edge = Math.min(innerWidth, document.querySelector(".md-content").getBoundingClientRect().right) + 1;
    const blocks = document.querySelectorAll("html, article :is(pre, pre > code, .output, table, th, td)");
    const isOff = each => each.tagName != "HTML" && each.getBoundingClientRect().right > edge;
    const isCut = each => each.scrollWidth > each.clientWidth + 1 || isOff(each);
    return [...blocks].filter(isCut).map(each => `${each.tagName}: ${each.textContent.slice(0, 60)}`);
}"""
COLUMNS = """code => {
    const style = getComputedStyle(code), pen = document.createElement("canvas").getContext("2d");
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    const room = code.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    return room / pen.measureText("m").width;
}"""
RESULTS = """(box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input"));
    const links = [...document.querySelectorAll("#search a")];
    return links.map(link => [link.href, link.querySelector("strong").textContent]);
}"""


def make_site(environment, *variables):
    return subprocess.run(
        ["make", "site", *variables], cwd=catalog.ROOT, env=environment, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def built(real_environment, tmp_path_factory):
    made = make_site(real_environment, f"REPO={REPO}")
    assert made.returncode == 0, made.stdout + made.stderr
    return Path(shutil.move(SITE, tmp_path_factory.mktemp("host") / "site"))


@pytest.fixture(scope="module")
def site(built):
    handler = partial(SimpleHTTPRequestHandler, directory=built.parent)  # under a path, as a code host serves it
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site"
        server.shutdown()


@pytest.fixture
def search(built, page):
    """The address and title of each result for a text, the best first. There is no server."""
    page.goto((built / "notebooks" / "04_connections.html").as_uri())
    page.get_by_role("button", name="Search").click()
    box = page.get_by_role("textbox", name="Search")
    box.fill("hook")
    expect(page.locator("#search a").first).to_be_visible()
    return partial(box.evaluate, RESULTS)


def test_every_page_reads_in_the_dark_at_every_width_and_every_link_leads_somewhere(built, site, page):
    page.goto(f"{site}/index.html")  # by day, first
    assert min(page.evaluate(SURVEY)["background"]) > 192
    page.emulate_media(color_scheme="dark")
    faults, seen = [], {}
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("response", lambda response: response.status < 400 or faults.append(response.url))
    lessons = {f"notebooks/{lesson.folder.name}.html": lesson for lesson in catalog.lessons()}
    paths = {path.relative_to(built).as_posix() for path in built.rglob("*.html")} - {"404.html"}
    docs = {f"docs/{path.stem}.html" for path in catalog.ROOT.glob("docs/*.md")}
    assert {*lessons, *docs, "notebooks/glossary.html", "notebooks/reference.html"} <= paths
    for path in sorted(paths):
        page.set_viewport_size({"width": 360, "height": 740})
        page.goto(f"{site}/{path}")
        page.wait_for_function("!document.querySelector('.diagram:not(:has(svg))')")
        if path in lessons:
            assert_shows_lesson(page, lessons[path])
        page.evaluate(UNFOLD)
        seen[f"{site}/{path}"] = found = page.evaluate(SURVEY)
        assert max(found["background"]) < 64 and min(found["labels"], default=11) >= 11, path
        assert not re.search(r"^(- |\| |```|#+ )|\]\(", found["prose"], re.MULTILINE), f"Raw Markdown in {path}"
        for width in (360, 660, 1280, 1920):  # 660 is about the narrowest at which tables are not stacked
            page.set_viewport_size({"width": width, "height": 740})
            faults += [(path, width, cut) for cut in page.evaluate(CUT)]
            if path in lessons and width >= 1280:
                assert page.locator("pre > code").first.evaluate(COLUMNS) >= 88
    assert faults == [], "\n".join(map(str, faults[:30]))
    index = (built / "search-index.js").read_text()
    seen["the search"] = {"links": [f"{site}/{url}" for url in re.findall(r'"url": "(.*?)"', index)]}
    for here, found in seen.items():
        for address, heading in (urldefrag(link) for link in found["links"] if link.startswith("http://127.")):
            assert address in seen and unquote(heading) in ["", *seen[address]["ids"]], (here, address, heading)


def assert_shows_lesson(page, lesson):
    text, cells = lesson.notebook.read_text(), notebooks.load(lesson.notebook)["cells"]
    outputs = sum(len(cell.get("outputs", [])) for cell in cells if not cell["metadata"])
    assert page.locator(".output, .diagram").count() == outputs + text.count("```mermaid")
    assert page.locator("details:not([open], .deeper) b:text-is('Right.')").count() == text.count("**Question.**")
    assert page.locator("details.help:not([open])").count() == 3 * len(lesson.exercise_ids)
    deeper = lesson.source.partition(catalog.GOING_DEEPER)[2].partition(catalog.COMMON_ERRORS)[0]
    subsections = len(re.findall("^### ", deeper, re.MULTILINE) + catalog.EXERCISE_LINE.findall(deeper))
    assert page.locator(".deeper:not([open]) > h3").count() == subsections
    assert page.locator("#common-errors").is_visible()


def test_the_menu_and_the_course_home_follow_the_parts_of_the_course(site, page):
    in_order = [f"{lesson.number} · {lesson.title}" for lesson in routes.in_order()]
    page.goto(f"{site}/notebooks/course-home.html")
    assert page.locator("article ul a").all_inner_texts() == in_order
    assert page.locator("article ol").count() == len(routes.routes())
    menu = page.locator(".md-sidebar--primary").inner_text()
    assert re.findall(r"\d\d · .*", menu) == in_order
    assert all(part.name in menu for part in routes.parts())
    page.get_by_role("link", name="Next").click()
    expect(page.locator("h1")).to_contain_text(in_order[0])
    page.get_by_role("link", name="Previous").click()
    expect(page.locator("h1")).to_contain_text("Course home")


@pytest.mark.parametrize(
    ("path", "name", "answer"),
    [
        ("notebooks/00_start_here.html", "Solution", catalog.exercise("first-call").solution),
        ("sample-drill.html", "Model answer", texts.solution(Drill("core-7"))),
    ],
    ids=["exercise", "drill"],
)
def test_an_answer_unfolds_and_can_be_copied_and_is_not_in_the_search(built, page, path, name, answer):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto((built / path).as_uri())
    fold = page.locator("details.help", has_text=name).first
    expect(fold.locator("pre")).to_be_hidden()
    fold.locator("summary").click()
    fold.get_by_title("Copy to clipboard").click()
    assert page.evaluate("navigator.clipboard.readText()").strip() == answer
    index = page.add_script_tag(path=built / "search-index.js").evaluate("() => SEARCH_INDEX.map(each => each.text)")
    opening = " ".join(fold.text_content().split())[:40]
    assert index and not any(opening in text for text in index)


def test_a_link_or_a_result_opens_the_fold_that_it_points_into(built, page, search):
    fold = page.locator(".deeper")
    heading = fold.locator("h3").last
    search(heading.text_content().removesuffix("¶"))
    page.keyboard.press("Enter")
    expect(heading).to_be_in_viewport()
    for _ in range(2):  # the second time, the address does not change
        fold.locator("> summary").click(position={"x": 5, "y": 15})
        expect(heading).to_be_hidden()
        page.locator(".md-sidebar--secondary").get_by_role("link", name="Going deeper").click()
        expect(heading).to_be_visible()
    page.goto((built / "notebooks" / "01_rest_basics.html").as_uri() + "#going-deeper")
    expect(heading).to_be_visible()


def test_a_traceback_from_the_clipboard_leads_to_its_row_on_a_phone(page, search):
    page.set_viewport_size({"width": 360, "height": 740})
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    traceback = 'Traceback:\n  File "/a/b.py", line 1, in f\n    load()\nsqlite3.OperationalError: database is locked\n'
    page.evaluate("text => navigator.clipboard.writeText(text)", traceback)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+v")
    expect(page.get_by_role("textbox", name="Search")).to_have_value(traceback)
    page.locator("#search a").first.click()
    expect(page.locator(".diagram svg").last).to_be_visible()  # drawing them must not push the row away
    expect(page.locator("tr:target")).to_contain_text("database is locked")
    expect(page.locator("tr:target [data-label=Fix]")).to_be_in_viewport(ratio=1)


def test_words_find_the_section_about_them(search):
    for words, title in [
        ("pagination", "Pagination"),
        ("pagin", "Pagination"),
        ("deferrable", "deferrable"),
        ("exponential backoff with jitter", "Exponential backoff"),
        ("how do I mask a secret", "Masking"),
        ("a task stays deferred", "stays deferred"),
    ]:
        assert title in search(words)[0][1], words
    assert search("ZeroDivisionError: division by zero") == search("(*") == search("") == []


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


def test_every_error_in_the_course_finds_a_lesson_that_has_it(search):
    explained = {}
    for lesson in catalog.lessons():
        for message in messages(lesson):
            explained.setdefault(message, []).append(lesson.folder.name)
    for message, lessons in explained.items():
        found = search(message)[:5]  # several lessons have a row for the same status code
        assert any(f"/{name}" in address for address, _ in found for name in lessons), (message, found)
    assert len(explained) > 100


@pytest.mark.parametrize("file", ERROR_FILES, ids=lambda file: file.stem)
def test_a_pasted_error_finds_its_row_first(search, file):
    """With -s, this prints the score and each miss."""
    errors, missed = tomllib.loads(file.read_text(encoding="utf-8"))["error"], []
    for error in errors:
        address, title = next(iter(search(error["message"])), ("", "nothing"))
        row = re.search(r"/(\d\d)_\w+\.html#(error|output)-\d+$", address)
        has_text = any(text in title for text in error.get("row", "").split("|"))
        if not (row and row[1] in error["lessons"] and has_text):
            missed.append(error)
            print(f"\nMissed: {error['message'].strip()[-160:]!r}\n  found {address.rpartition('/')[2]}: {title}")
    print(f"\n{len(errors) - len(missed)} of {len(errors)} found their row first")
    assert errors and [error["message"] for error in missed if not error.get("missed")] == []
    assert len(missed) <= len(errors) / 10


def test_the_site_shows_the_address_of_the_repository_as_text(site, page):
    for path in ("docs/install.html", "index.html"):
        page.goto(f"{site}/{path}")
        assert page.get_by_title("Repository").get_attribute("href") == REPO
        install = page.locator("pre", has_text="git+").inner_text()
        assert f"hooklab[pinned] @ git+{REPO}" in shlex.split(install, comments=True)
        assert not re.search(r"place of URL|git\+URL", page.inner_text("article"))
    clone = page.locator("article pre").first.inner_text().splitlines()[0]
    assert shlex.split(clone) == ["git", "clone", REPO, "hooklab"]


def test_the_site_builds_with_no_address_and_refuses_one_that_is_unfit(real_environment, page):
    assert make_site(real_environment, "REPO=").returncode == 0
    for unfit in ("javascript:alert(1)", "https://me:secret@git.example.org/x", "https://git.example.org/a b"):
        refused = make_site(real_environment, f"REPO={unfit}")
        assert refused.returncode and "REPO must be" in refused.stderr
    page.goto((SITE / "index.html").as_uri())
    expect(page.locator("article")).to_contain_text("git+URL")
    assert page.get_by_title("Repository").count() == 0


def test_an_edited_notebook_is_not_published(real_environment, tmp_path):
    for folder in ("lessons", "notebooks"):
        shutil.copytree(catalog.ROOT / folder, tmp_path / folder)
    shutil.copy(catalog.ROOT / "README.md", tmp_path)
    notebook = tmp_path / "notebooks" / "00_start_here.ipynb"
    notebook.write_text(notebook.read_text().replace("import hooklab", "import my_answer"))
    build = (
        f"from hooklab import catalog; catalog.ROOT = catalog.Path({str(tmp_path)!r}); import build; build.build('')"
    )
    refused = subprocess.run(
        [sys.executable, "-c", build], cwd=catalog.ROOT / "website", env=real_environment, capture_output=True
    )
    assert b"00_start_here.ipynb is not as built" in refused.stderr and not (tmp_path / "site").exists()
