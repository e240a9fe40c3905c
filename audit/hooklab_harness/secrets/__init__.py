"""Finds and hides secrets, for the recorder, the wire log and every message that quotes a request.

A value with a secret's name is replaced where it stands. If it is too long and unusual to be ordinary data, it is also
replaced wherever else it appears, in any encoding.
"""

import base64
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from hooklab_harness.messages import Reply, Request
from hooklab_harness.secrets import bodies, fields
from hooklab_harness.secrets.fields import Field
from hooklab_harness.secrets.names import SHORTEST, is_distinctive
from hooklab_harness.secrets.search import Search, in_base64

MASK = "***"
Edit = tuple[int, int, str]


class Secrets:
    """Learns secrets from messages, and hides them in any text.

    First `learn` from every message, and then `hide`, since a secret may be sent before its name is seen.

    :param given: secrets to hide everywhere, however short they are.
    :param replacement: gives what takes a secret's place. By default that is `***`.
    """

    def __init__(self, given: Iterable[str] = (), replacement: Callable[[str], str] | None = None) -> None:
        self.names: dict[str, str] = {}  # each secret, and the name under which it was first seen
        self.all_names: dict[str, None] = {}  # every name that has held one, in order
        self.search = Search(given)
        self._replacement = replacement
        self._short: set[str] = set()  # the user's own secrets that could be ordinary data

    def add(self, name: str, secret: str) -> None:
        """Add a secret of the user's own, as from a connection. A short one is hidden where a request sends it."""
        self.names.setdefault(secret, name)
        self.all_names[name] = None
        if is_distinctive(secret) or (len(secret) >= SHORTEST and not secret.isalpha()):
            self.search.add(secret)
        else:
            self._short |= {secret, in_base64(secret)}

    def learn(self, found: Iterable[Field]) -> None:
        for name, secret in _secrets_among(found):
            if secret not in self.names and is_distinctive(secret):
                self.search.add(secret)
            self.names.setdefault(secret, name)
            self.all_names[name] = None

    def learn_message(self, url: str, headers: Iterable[tuple[str, str]], body: bytes) -> None:
        self.learn(fields_of(url, headers, body))

    def learn_exchange(self, request: Request, reply: Reply) -> None:
        self.learn_message(request.url, request.headers.items(), request.body)
        self.learn_message("", reply.headers.items(), reply.body)

    def hide(self, text: str, content_type: str = "", *, is_sent: bool = False) -> str:
        """Returns a body, or any other text, without its secrets. `is_sent` says that it is part of a request."""
        return self._replaced(text, fields.in_body(text, content_type), is_sent)

    def hide_value(self, name: str, value: str, *, is_sent: bool = False) -> str:
        """Returns a header's value or, with no name, a URL, without its secrets."""
        return self._replaced(value, fields.in_value(name, value), is_sent)

    def hide_body(self, body: bytes, content_type: str = "", *, is_sent: bool = False) -> bytes:
        return bodies.edited(body, lambda text: self.hide(text, content_type, is_sent=is_sent))

    def _replaced(self, text: str, found: Iterable[Field], is_sent: bool) -> str:
        replacement = self._replacement or (lambda secret: MASK)
        edits = [
            (field.start, field.end, replacement(field.value))
            for field in found
            if field.is_secret or (is_sent and self._is_a_short_secret(field))
        ]
        for match in self.search.matches(text):
            encoded = match.encoding(self._replacement(match.secret)) if self._replacement else MASK
            edits.append((match.start, match.end, encoded))
        return _edited(text, edits)

    def _is_a_short_secret(self, field: Field) -> bool:
        is_a_word_of_the_path = field.name == "path" and field.value.isalpha()  # the password may be "admin"
        return field.value in self._short and len(field.value) > 1 and not is_a_word_of_the_path


def fields_of(url: str, headers: Iterable[tuple[str, str]], body: bytes) -> Iterator[Field]:
    """Yields every named value of a request or a reply."""
    content_type = ""
    for name, value in [("", url), *headers]:
        yield from fields.in_value(name, value)
        content_type = value if name.lower() == "content-type" else content_type
    yield from fields.in_body(bodies.text_of(body), content_type)


def in_value(name: str, value: str) -> list[str]:
    """Returns the secrets in a header's value, or in any other named text."""
    return [secret for _, secret in _secrets_among(fields.in_value(name, value))]


def in_connection(connection: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yields the name and the value of each secret in an Airflow connection."""
    extra = connection.get("extra")
    settings: list[tuple[str, Any]] = [(name, connection.get(name)) for name in ("password", "host", "schema")]
    settings += extra.items() if isinstance(extra, dict) else [("extra", extra)]
    for name, value in settings:
        text = value if isinstance(value, str) else json.dumps({name: value})
        yield from _secrets_among(fields.in_value(name, text))


def mask(text: str, secrets: Iterable[str]) -> str:
    """Returns a text with `***` for these secrets, and for any value with a secret's name."""
    return Secrets(secrets).hide(text)


def found_in(text: str, secrets: Iterable[str]) -> set[str]:
    """Returns those of these secrets that a text holds, in any encoding."""
    return {match.secret for match in Search(secrets).matches(text)}


def carried(request: Request, secrets: Iterable[str]) -> set[str]:
    """Returns those of these secrets that a request holds, anywhere."""
    return found_in("\n".join([request.url, bodies.text_of(request.body), *request.headers.values()]), secrets)


def _secrets_among(found: Iterable[Field]) -> Iterator[tuple[str, str]]:
    for field in found:
        if field.is_secret:
            yield field.name, field.value.strip()
            if field.name.lower().endswith("authorization"):
                yield from ((field.name, secret) for secret in _in_basic(field.value))


def _in_basic(encoded: str) -> Iterator[str]:
    """Yields the password of Basic credentials, or the user if that is all that they have."""
    with suppress(ValueError):
        user, password = base64.b64decode(encoded, validate=True).decode().split(":", 1)
        yield from filter(None, [password if len(password) > 1 else user])


def _edited(text: str, edits: list[Edit]) -> str:
    """Applies edits. Where they overlap, the first and longest gives the replacement, and all of them are removed."""
    pieces, done = [], 0
    for start, end, replacement in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
        if start >= done:
            pieces += [text[done:start], replacement]
        done = max(done, end)
    return "".join([*pieces, text[done:]])
