"""Finds the named values in a URL, a form, JSON, GraphQL, XML or a multipart body, and says where each one stands.

Each reader makes one pass. It accepts a text that was cut short, which a real parser would refuse.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote_plus

from hooklab_harness.secrets import escapes
from hooklab_harness.secrets.names import kind_of

LABELS, CONTENTS = ("name", "key"), ("value", "content")  # as in {"name": "password", "value": "..."}
VOID_ELEMENTS = ("input", "meta", "link", "img", "br", "hr")

JSON_START = re.compile(r'[\s\ufeff]*[{\["]')
XML_MARK = re.compile(r"\A[\s\ufeff]*<(?:[?!]|[\w:.-]+[\s>])|</[\w:.-]+>|/>")
BOUNDARY = re.compile(r"(?im)^(--\S+)\r?\ncontent-")
TOKEN = re.compile(
    r'"""(?P<block>(?s:.*?))(?:"""|\Z)'
    r'|(?:"(?P<string>[^"\\\n]*(?:\\.[^"\\\n]*)*)"?|(?P<word>[\w.+%-]+))(?P<is_name>\s{,20}[:=])?'
    r"|(?P<opens>[{\[(])|(?P<closes>[}\])])"
)
IN_A_VALUE = r"""[^&#;\s"'<>\\]|[';](?=[\w%])"""
PARAMETER = re.compile(
    rf"(?m)(?:^|[?&#])([\w.%\[\]:$-]{{1,100}})=(?!=)((?:{IN_A_VALUE})+)"
    r"""|; ?([\w.-]{1,100})=(?!=)([^;?&#\s"'<>\\]+)"""
)
URL_PASSWORD = re.compile(r'://[^/\s:@"]*:([^/\s"]+)@')
TAG = re.compile(
    r"(?s)<!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|\Z)"
    r"""|<(?P<closes>/?)(?P<name>[\w:.-]+)(?P<attributes>\s(?:[^<>"']|"[^"<]*"|'[^'<]*')*|/)?>|\Z"""
)
ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


class Slot(NamedTuple):
    """The place of one value in a text."""

    name: str
    span: tuple[int, int]
    escapes: re.Pattern[str] = escapes.NONE
    inside: str = ""  # the secret's name that an object or element around it has
    is_parameter: bool = False


def slots(text: str) -> Iterator[Slot]:
    """Reads a text in the format that it has, whatever its Content-Type claims."""
    if JSON_START.match(text):
        return _json(text)
    if boundary := BOUNDARY.search(text):
        return _multipart(text, boundary[1])
    return _xml(text) if XML_MARK.search(text) else _json(text)


def form(text: str) -> Iterator[Slot]:
    if JSON_START.match(text) or text.startswith("<"):  # curl calls every body a form
        yield from slots(text)
        return
    for pair in re.finditer(r"(?:^|&)([^&=]*)=([^&]*)", text):
        yield Slot(unquote_plus(pair[1]), pair.span(2), escapes.FORM, is_parameter=True)


def cookies(text: str) -> Iterator[Slot]:
    for pair in re.finditer(r'(?:^|;)(?:[^;=]*=)?"?([^;"]*)', text):
        yield Slot("", pair.span(1), escapes.URL)


def path_segments(url: str) -> Iterator[Slot]:
    path = re.match(r"(?:[\w+]+://[^/?#]*)?([^?#]*)", url)
    assert path
    for segment in re.compile(r"[^/;]+").finditer(url, *path.span(1)):
        yield Slot("", segment.span(), escapes.URL)


def _json(text: str) -> Iterator[Slot]:
    """Reads JSON, JSON lines and GraphQL arguments, and the URLs in any plain text around them."""
    around = [("", "")]  # for each open bracket: the name that a list's items take, and the secret that it is inside
    name = label = ""
    plain_from = 0
    for token in TOKEN.finditer(text):
        list_name, inside = around[-1]
        kind = next((kind for kind in ("string", "word", "block") if token[kind] is not None), None)
        if kind in ("string", "block"):
            yield from _parameters(text, plain_from, token.start())
            plain_from = token.end()
        if kind and token["is_name"]:
            name = escapes.Unescaped(token[kind], escapes.JSON).text
            name = label if label and name.lower() in CONTENTS else name
            continue
        name = name or list_name
        if token["opens"]:
            around.append((name, inside) if token["opens"] == "[" else ("", _secret_name(name) or inside))
        elif token["closes"] and len(around) > 1:
            around.pop()
        elif kind and (kind != "word" or (token[kind].isdigit() and text[token.start() - 1] != "=")):
            yield Slot(name, token.span(kind), escapes.JSON if kind == "string" else escapes.NONE, inside)
        if not kind or name.lower() in LABELS:
            label = _label(token[kind]) if kind else ""
        name = ""
    yield from _parameters(text, plain_from, len(text))


def _parameters(text: str, start: int, end: int) -> Iterator[Slot]:
    """Reads the query strings, fragments and passwords of URLs, whether they are absolute or relative."""
    for pair in PARAMETER.finditer(text, start, end):
        name, value = (1, 2) if pair[1] else (3, 4)
        yield Slot(unquote_plus(pair[name]), pair.span(value), escapes.FORM, is_parameter=True)
    for password in URL_PASSWORD.finditer(text, start, end):
        yield Slot("password", password.span(1), escapes.URL)


def _xml(text: str) -> Iterator[Slot]:
    elements = [("", "", "")]  # for each open one: its tag, its text's name, and the secret that it is inside
    open_tags, text_from = Counter[str](), 0
    for tag in TAG.finditer(text):
        _, name, inside = elements[-1]
        if content := (between := text[text_from : tag.start()]).strip():
            start = text_from + between.index(content)
            yield Slot(name, (start, start + len(content)), escapes.XML, inside)
        text_from = tag.end()
        if tag["cdata"] is not None:
            yield Slot(name, tag.span("cdata"), inside=inside)
        elif tag["closes"]:
            while open_tags[tag["name"]]:
                open_tags[closed := elements.pop()[0]] -= 1
                if closed == tag["name"]:
                    break
        elif tag["name"]:
            inside, name = _secret_name(name) or inside, tag["name"].rpartition(":")[2]
            attributes = list(ATTRIBUTE.finditer(text, *tag.span("attributes"))) if tag["attributes"] else []
            labels = (_label(each[2] or each[3] or "") for each in attributes if each[1].lower() in LABELS)
            label = next(labels, "")
            for each in attributes:
                own = label if label and each[1].lower() in CONTENTS else each[1]
                yield Slot(own, each.span(each.lastindex or 0), escapes.XML, _secret_name(name) or inside)
            if not tag[0].endswith("/>") and name not in VOID_ELEMENTS:
                elements.append((tag["name"], label or name, inside))
                open_tags[tag["name"]] += 1


def _multipart(text: str, boundary: str) -> Iterator[Slot]:
    edges = re.finditer(rf"(?:\A|\r?\n){re.escape(boundary)}|\Z", text)
    for opening, closing in pairwise(edges):
        if blank_line := re.compile(r"\r?\n\r?\n").search(text, opening.end(), closing.start()):
            name = re.search(r'(?i)\bname="?([^";\r\n]*)', text[opening.end() : blank_line.start()])
            yield Slot(name[1] if name else "", (blank_line.end(), closing.start()))


def _label(text: str) -> str:
    return text if kind_of(text) in ("always", "perhaps") else ""


def _secret_name(name: str) -> str:
    return name if kind_of(name) == "always" else ""
