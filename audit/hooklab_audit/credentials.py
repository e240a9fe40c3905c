"""Where credentials hide in a request or a reply."""

import base64
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from hooklab_audit.harness.messages import Request
from hooklab_audit.harness.spelling import SECRET_WORD, found_in

MADE_UP = "made-up-secret-"
SECRET = re.compile(rf"({SECRET_WORD}|^sig|auth|private_?key_(content|data|pem))(_value|_v?\d+)?$")
PERHAPS_SECRET = re.compile(r"(^|_)key$")  # as often the name of a row, which is short
CURSOR = re.compile(
    r"(^|_)(next|(next)?page|paging|pagination|cursor|continu[a-z]+|sync|idempoten[a-z]+)_?(token|key)$"
)
KEY_LENGTH = 16


def is_secret(name: str, value: str) -> bool:
    words = re.sub(r"[-. ]|(?<=[a-z])(?=[A-Z])", "_", name).lower()
    if CURSOR.search(words):  # a page token opens nothing
        return False
    return bool(SECRET.search(words) or (PERHAPS_SECRET.search(words) and len(value) >= KEY_LENGTH))


def in_header(name: str, value: str) -> list[str]:
    """The secrets in a header's value. Basic's are its base64 and its password, or its user if that is all it has."""
    if not is_secret(name, value):
        return []
    if name.lower().endswith("cookie"):
        pairs = value.split(";")[: 1 if name.lower() == "set-cookie" else None]
        return [secret for pair in pairs if len(secret := pair.partition("=")[2].strip()) >= 8]
    scheme, _, secret = value.rpartition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            user, _, password = base64.b64decode(secret).decode().partition(":")
            return [secret, password if len(password) > 1 else user]
    parameters = dict(re.findall(r'([\w-]+)="?([^\s",]+)', value))  # as in OAuth 1, Digest and AWS
    return [secret, *in_data(parameters)] if secret else []


def in_data(data: Any, name: str = "") -> Iterator[str]:
    """The text under a secret's name, anywhere in JSON data. URLs, and JSON within a text, count too."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from in_data(value, str(key))
    elif isinstance(data, list):
        for value in data:
            yield from in_data(value, name)
    elif isinstance(data, str) and data:
        yield from _in_text(data, name)


def in_connection(connection: dict[str, Any]) -> list[str]:
    extra = connection.get("extra") or {}
    found = list(in_data({name: connection.get(name) for name in ("password", "host", "schema", "extra")}))
    if isinstance(extra, dict):  # HttpHook sends these as headers
        texts = {name: value for name, value in extra.items() if isinstance(value, str) and "://" not in value}
        found += [secret for name, value in texts.items() for secret in in_header(name, value)]
    return [secret.strip() for secret in found if secret.strip()]


def _in_text(text: str, name: str) -> Iterator[str]:
    is_url = re.match(r"[\w+]+://", text)
    with suppress(ValueError, RecursionError):
        if is_url:
            url = urlsplit(text)
            yield from filter(None, [unquote(url.password or "")])
            yield from in_data(dict(parse_qsl(url.query)))
        elif text.startswith("{"):
            yield from in_data(json.loads(text))
    if is_secret(name, text) and not is_url:
        yield text
    elif is_secret(name, text) or "webhook" in name.lower():  # only its secret parts, so that it stays an address
        path = text.partition("?")[0].split("/")[3 if is_url else 0 :]
        yield from (segment for segment in path if len(segment) >= KEY_LENGTH and not segment.isdigit())


def carried(request: Request, secrets: set[str]) -> set[str]:
    """Which of these secrets a request holds, anywhere."""
    headers = [text for name, value in request.headers.items() for text in (value, *in_header(name, value))]
    text = "\n".join([request.url, request.text, *headers])
    return found_in(text, secrets)
