"""Turns the links of a clone into those of the site."""

import posixpath
import re
from urllib.parse import unquote

from pymdownx.slugs import slugify

from hooklab.catalog import ROOT

LINK = re.compile(r"\[([^\[\]]*)\]\((?![a-z]+:)([^()#\s]*)(?:#([^()\s]+))?\)")
CODE = re.compile(r"(^```.*?^```$)", re.MULTILINE | re.DOTALL)
slug = slugify(case="lower")


def relinked(text: str, page: str, site: set[str]) -> str:
    """A link to a notebook leads to its page. One to a file that only a clone has becomes that file's path."""

    def link(match: re.Match[str]) -> str:
        words, target, heading = match[1], match[2].replace(".ipynb", ".md"), match[3]
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), target))
        if target and path not in site:
            if not (ROOT / path).exists():
                return match[0]  # for Zensical to report
            return words if words.strip("`/") in path else f"{words} (`{path}`)"
        return f"[{words}]({target}{'#' + slug(unquote(heading), '-') if heading else ''})"

    return "".join(part if at % 2 else LINK.sub(link, part) for at, part in enumerate(CODE.split(text)))
