"""Reading a Link header (RFC 8288). requests' own `response.links` misses valid links, which ends a list early."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin

import requests

from hooklab_provider.exceptions import IncompleteResult

TARGET = re.compile(r"<(?P<target>[^<>]*)>\s*")
PARAMETER = re.compile(
    r';\s*(?P<name>[^\s=;,"<>]*)\s*(?:=\s*(?:"(?P<quoted>(?:[^"\\]|\\.)*)"|(?P<bare>[^;,"<>]*)))?\s*'
)


def next_link(response: requests.Response) -> str | None:
    """The absolute URL of the next page, or None on the last. Raises IncompleteResult if Link cannot be read."""
    for target, parameters in list(_links(response.headers.get("Link", ""))):
        relations = parameters["rel"].strip("' ").lower().split()
        subject = urljoin(response.url, parameters.get("anchor", ""))  # an anchor can make it another page's link
        if "next" in relations and subject == response.url:
            return urljoin(response.url, target.strip())
    return None


def _links(header: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each link's target and parameters."""
    rest = header.lstrip(", \t")
    while rest:
        link = TARGET.match(rest)
        if not link:
            raise _unreadable()
        parameters: dict[str, str] = {}
        end = link.end()
        while parameter := PARAMETER.match(rest, end):
            value = re.sub(r"\\(.)", r"\1", parameter["quoted"] or parameter["bare"] or "")
            parameters.setdefault(parameter["name"].lower(), value)  # of two with one name, the first counts
            end = parameter.end()
        if not parameters.get("rel") or rest[end : end + 1] not in ("", ","):
            raise _unreadable()
        yield link["target"], parameters
        rest = rest[end:].lstrip(", \t")


def _unreadable() -> IncompleteResult:
    """The error for a Link header that cannot be read. It leaves out the header, whose URLs may hold a key."""
    return IncompleteResult("The response's Link header cannot be read, so there may be more pages.")
