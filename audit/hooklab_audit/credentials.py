"""Where credentials hide in a request or a reply."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from hooklab_audit.harness.messages import Request

MADE_UP = "made-up-secret-"
SECRET = re.compile(
    r"(?i)(authorization|cookie|secret|token|passw(or)?d|(api|access|secret|private|subscription)[-_]?key|signature|credentials?|assertion|^key|^sig|auth)$"
)
CURSOR = re.compile(r"(?i)page|next|cursor|continu|sync|idempoten")  # a page token opens nothing


def is_secret(name: str) -> bool:
    return bool(SECRET.search(name) and not CURSOR.search(name))


def in_header(name: str, value: str) -> list[str]:
    """The secrets in a header's value. Basic's are its base64 and its password, or its user if that is all it has."""
    if not is_secret(name):
        return []
    if name.lower().endswith("cookie"):
        pairs = value.split(";")[: 1 if name.lower() == "set-cookie" else None]
        return [secret for pair in pairs if len(secret := pair.partition("=")[2].strip()) >= 8]
    scheme, _, secret = value.rpartition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            user, _, password = base64.b64decode(secret).decode().partition(":")
            return [secret, password if len(password) > 1 else user]
    return [secret] if secret else []


def in_data(data: Any, name: str = "") -> Iterator[str]:
    """The text under a secret's name, anywhere in JSON data. A URL's query counts too."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from in_data(value, str(key))
    elif isinstance(data, list):
        for value in data:
            yield from in_data(value, name)
    elif isinstance(data, str) and data.startswith(("http://", "https://")):
        with suppress(ValueError):
            yield from in_data(dict(parse_qsl(urlsplit(data).query)))
    elif isinstance(data, str) and data and is_secret(name) and (name != "key" or len(data) >= 16):
        yield data


def carried(request: Request, secrets: set[str]) -> set[str]:
    """Which of these secrets a request holds, anywhere."""
    headers = [text for name, value in request.headers.items() for text in (value, *in_header(name, value))]
    text = "\n".join([request.url, request.text, *headers])
    return found_in(text, secrets)


def found_in(text: str, secrets: set[str]) -> set[str]:
    both = f"{text}\n{unquote_plus(text)}"
    return {secret for secret in secrets if secret in both}
