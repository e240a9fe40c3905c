"""Builds the course as a website, in site/. SITE_REPO may hold the repository's address."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import layout
import links
import pages
import repository
import search_index
import vendor
from bs4 import BeautifulSoup

from hooklab.catalog import ROOT
from hooklab.errors import CourseError

HERE, SITE = Path(__file__).parent, ROOT / "site"


def build(address: str) -> None:
    """Leaves the last site as it is unless the new one builds."""
    repository.check(address)
    with TemporaryDirectory() as scratch:
        project = Path(scratch)
        write_pages(project / "pages", address)
        shutil.copytree(HERE / "theme", project / "theme")
        (project / "zensical.toml").write_text(configuration(address), encoding="utf-8")
        if subprocess.run([sys.executable, "-m", "zensical", "build", "--strict"], cwd=project).returncode:
            raise CourseError("Zensical could not build the site; its message is above.")
        finish(project / "site")
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.move(project / "site", SITE)


def write_pages(folder: Path, address: str) -> None:
    texts, pictures = pages.texts(), pages.found("docs/*.png", "notebooks/*/*.png")
    files = {path: (ROOT / path).read_bytes() for path in pictures} | vendor.scripts()
    for path, text in texts.items():
        linked = links.relinked(text, path, {*texts, *pictures})
        files[path] = repository.filled_in(linked, path, address).encode()
    shutil.copytree(HERE / "static", folder)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def configuration(address: str) -> str:
    def toml(value: str | list[str]) -> str:
        return json.dumps(value, ensure_ascii=False)

    menu = [f"[[project.nav]]\n{toml(name)} = {toml(paths)}" for name, paths in pages.menu().items()]
    extra = f"[project.extra]\nrepository = {toml(repository.web_page(address))}"
    return "\n".join([(HERE / "zensical.toml").read_text(encoding="utf-8"), extra, *menu])


def finish(site: Path) -> None:
    """Lays out and indexes each page that Zensical wrote, in the menu's order."""
    entries: list[search_index.Entry] = []
    for source in pages.in_order():
        path = "index.html" if source == "README.md" else source.replace("README.md", "index.md")[:-2] + "html"
        html = (site / path).read_text(encoding="utf-8")
        start, end = html.index("<article"), html.rindex("</article>") + len("</article>")
        article = BeautifulSoup(html[start:end], "html.parser")
        layout.label_cells(article)
        layout.fold_going_deeper(article)
        entries += search_index.entries(article, path)
        (site / path).write_text(html[:start] + str(article) + html[end:], encoding="utf-8")
    # A script, because a page that was opened from a file cannot fetch JSON.
    (site / "search-index.js").write_text(f"const SEARCH_INDEX = {json.dumps(entries)};\n", encoding="utf-8")


if __name__ == "__main__":
    try:
        build(os.environ.get("SITE_REPO", ""))
    except CourseError as error:
        sys.exit(str(error))
