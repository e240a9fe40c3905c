"""What the search can find on a page: its sections, a glossary's terms, and the errors that a lesson lists or shows."""

import copy
import re
from collections.abc import Iterator
from typing import NotRequired, TypedDict

from bs4 import BeautifulSoup, Tag

HEADINGS = ("h1", "h2", "h3")
EXCEPTION = re.compile(r"\b[A-Z]\w*(Error|Exception|Timeout|NotFound|Header|Result): .+")
UNSEARCHED = ".help, .diagram, .headerlink, tr[id], #common-errors ~ table, .output details"


class Entry(TypedDict):
    kind: str  # "section", "term", "row" of a table of common errors, or an error that a "cell" shows
    url: str
    page: str
    title: str  # in a row's, backticks and double quotes mark what the error itself says
    text: str
    fix: NotRequired[str]


def entries(article: BeautifulSoup, path: str) -> list[Entry]:
    """Also gives an id to each row and output that an entry leads to."""
    page = words(article.h1).removesuffix("¶")
    found = [*rows(article, path, page)]
    if re.match(r"notebooks/\d", path):
        found += shown_errors(article, path, page)
    if path == "notebooks/glossary.html":
        found += terms(article, path, page)
    return [*found, *sections(article, path, page)]


def words(element: Tag) -> str:
    return " ".join(element.get_text().split())


def rows(article: BeautifulSoup, path: str, page: str) -> Iterator[Entry]:
    last_quoted = "The same"
    for number, row in enumerate(article.select("#common-errors ~ table tbody tr"), 1):
        row["id"] = f"error-{number}"
        symptom, cause, *fix = row.select("td")
        marked = (f"`{words(part).replace('`', chr(39))}`" if part.name == "code" else part.text for part in symptom)
        title = re.sub("^The same(?=,)", last_quoted.replace("\\", r"\\"), "".join(marked))
        last_quoted = quoted[0] if (quoted := re.search("`.+?`", title)) else "The same"
        url = f"{path}#{row['id']}"
        yield Entry(kind="row", url=url, page=page, title=title, text=words(cause), fix=" ".join(map(words, fix)))


def shown_errors(article: BeautifulSoup, path: str, page: str) -> Iterator[Entry]:
    """Each message once, with the paragraph that follows it."""
    seen = set()
    for number, output in enumerate(article.select(".output"), 1):
        for error in EXCEPTION.finditer(output.get_text("\n")):
            if error[0] not in seen:
                seen.add(error[0])
                output["id"], about = f"output-{number}", output.find_next_sibling("p")
                url = f"{path}#{output['id']}"
                yield Entry(kind="cell", url=url, page=page, title=error[0], text=words(about) if about else "")


def terms(article: BeautifulSoup, path: str, page: str) -> Iterator[Entry]:
    for number, row in enumerate(article.select("tbody tr"), 1):
        row["id"] = f"term-{number}"
        term, meaning, *_ = map(words, row.select("td"))
        yield Entry(kind="term", url=f"{path}#{row['id']}", page=page, title=term, text=meaning)


def sections(article: BeautifulSoup, path: str, page: str) -> Iterator[Entry]:
    searched = copy.copy(article.article)
    for element in searched.select(UNSEARCHED):
        element.extract()
    for fold in searched.select(".deeper > summary, .deeper"):
        fold.unwrap()
    for heading in searched.find_all(HEADINGS, recursive=False):
        texts = []
        for element in heading.find_next_siblings():
            if element.name in HEADINGS:
                break
            texts.append(words(element))
        yield Entry(
            kind="section", url=f"{path}#{heading['id']}", page=page, title=words(heading), text=" ".join(texts)
        )
