"""An MkDocs hook: the site's pages, from the built notebooks and the Markdown files. They keep the clone's layout."""

import posixpath
import re
from collections.abc import Iterator
from html import escape
from typing import Any
from urllib.parse import unquote

from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from pymdownx.slugs import slugify

from hooklab import catalog, notebooks, routes
from hooklab.checking import Exercise

ROOT = catalog.ROOT
LINK = re.compile(r"\[([^\[\]]*)\]\((?![a-z]+:)([^()#\s]*)(?:#([^()\s]+))?\)")
CODE = re.compile(r"(^```.*?^```$)", re.MULTILINE | re.DOTALL)
slug = slugify(case="lower")


def page_of(lesson: catalog.Lesson) -> str:
    return f"notebooks/{lesson.folder.name}.md"


def found(*patterns: str) -> list[str]:
    return [path.relative_to(ROOT).as_posix() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


MENU = {
    "Look it up": ["notebooks/glossary.md", "notebooks/reference.md", "notebooks/python.md"],
    "Manual": [*dict.fromkeys(re.findall(r"^\| \[.*\]\((docs/.*?)\)", (ROOT / "README.md").read_text("utf-8"), re.M))],
    "For your own project": found("audit/README.md", "provider/README.md", "provider/docs/*.md"),
}
WRITTEN = ["README.md", "CHANGELOG.md", *(path for paths in MENU.values() for path in paths)]


def on_config(config: Any) -> None:
    lessons = {"Lessons": ["routes.md", *map(page_of, routes.in_order())]}
    config.nav = [{"Home": "README.md"}, *({name: paths} for name, paths in (lessons | MENU).items()), "CHANGELOG.md"]


def on_files(files: Files, config: Any) -> None:
    texts = {path: (ROOT / path).read_text(encoding="utf-8-sig") for path in WRITTEN}
    texts |= {page_of(lesson): "\n\n".join(lesson_page(lesson)) for lesson in catalog.lessons()}
    texts["routes.md"] = "\n\n".join(routes_page())
    pictures = found("docs/*.png", "notebooks/*/*.png")
    for path in pictures:
        files.append(File.generated(config, path, abs_src_path=str(ROOT / path)))
    for path, text in texts.items():
        files.append(File.generated(config, path, content=relinked(text, path, {*texts, *pictures})))


def relinked(text: str, page: str, site: set[str]) -> str:
    """A link to a notebook leads to its page. One to a file that only a clone has becomes that file's path."""

    def link(match: re.Match[str]) -> str:
        words, target, heading = match[1], match[2].replace(".ipynb", ".md"), match[3]
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), target))
        if target and path not in site:
            if not (ROOT / path).exists():
                return match[0]  # for MkDocs to report
            return words if words.strip("`/") in path else f"{words} (`{path}`)"
        return f"[{words}]({target}{'#' + slug(unquote(heading), '-') if heading else ''})"

    return "".join(part if at % 2 else LINK.sub(link, part) for at, part in enumerate(CODE.split(text)))


def lesson_page(lesson: catalog.Lesson) -> Iterator[str]:
    if not lesson.notebook.exists() or notebooks.is_edited(lesson.notebook):  # or someone's answers would be published
        raise PluginError(f"{lesson.notebook.name} is not as built. Run `hooklab build {lesson.number}`.")
    exercises = map(lesson.exercise, lesson.exercise_ids)
    for at, cell in enumerate(notebooks.load(lesson.notebook)["cells"]):
        source, tags = "".join(cell["source"]), cell["metadata"].get("tags", [])
        if cell["cell_type"] == "markdown":
            yield source
        elif "progress" not in tags:
            yield f"```python\n{source}\n```"
            yield from help_with(next(exercises)) if "exercise" in tags else map(output, cell["outputs"])
        if at == 0:
            yield (
                "*This page shows each cell with its output. To run the cells and have your answers checked,"
                " [start the course](../README.md).*"
            )


def output(stored: Any) -> str:
    data = {kind: "".join(text) for kind, text in stored.get("data", {"text/plain": stored.get("text")}).items()}
    if "text/vnd.mermaid" in data:
        return f"```mermaid\n{data['text/vnd.mermaid']}\n```"
    if "text/markdown" in data:  # a drill's docs, whose headings are not the lesson's
        docs = re.sub(r"^#+ (.*)", r"**\1**", data["text/markdown"], flags=re.MULTILINE)
        return f'<div class="output" markdown>\n\n{docs}\n\n</div>'
    return f'<div class="output">{data.get("text/html") or "<pre>" + escape(data["text/plain"]) + "</pre>"}</div>'


def help_with(exercise: Exercise) -> Iterator[str]:
    """Left out of the search, whose results would give the answers away."""
    folded = {f"Hint {number}": plain(hint) for number, hint in enumerate(exercise.hints, 1)}
    folded["Solution"] = f"```python\n{exercise.solution}\n```\n\n{plain(exercise.why)}"
    for name, text in folded.items():
        yield f'<details class="help" data-search-exclude markdown><summary>{name}</summary>\n\n{text}\n\n</details>'


def plain(text: str) -> str:
    """In a hint, only backticks are markup."""
    parts = text.split("`")
    return "`".join(
        part if at % 2 else re.sub(r"([*_\[\\])", r"\\\1", escape(part, False)) for at, part in enumerate(parts)
    )


def routes_page() -> Iterator[str]:
    yield "# Routes\n\nWhere a route names sections, run the lesson's first cell and then only those."
    for route in routes.routes():
        yield f"## {route.name}\n\n{route.about} Allow {route.hours} hours."
        for step in route.steps:
            lesson = catalog.lesson(step.lesson)
            page, titles = page_of(lesson), [lesson.exercise_titles[id] for id in step.exercises]
            only = ", ".join(f"“[{name}]({page}{notebooks.anchor(name)})”" for name in step.sections)
            passes = " and ".join(f"“[{name}]({page}{notebooks.anchor(f'Exercise: {name}')})”" for name in titles)
            named = f"[{lesson.number} · {lesson.title}]({page})"
            yield f"1. {named}{only and ': only ' + only}.{passes and f' Pass {passes}.'}"
