"""The secrets of a real API: those in its connections, and those that its traffic reveals."""

import base64
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote, unquote_plus

from hooklab_audit.credentials import in_data, in_header, is_secret
from hooklab_audit.harness.spelling import hidden
from hooklab_audit.harness.wire import Exchange, mask_header

MAX_SEARCHED = 65536  # bytes of each body
SHORTEST = 6  # a shorter value found in traffic, such as "none", is too common to hide wherever it appears
JSON_FIELD = re.compile(r'"([\w.-]+)"\s*:\s*("(?:[^"\\]|\\.)*")')  # works on a body that was cut, too
QUERY_FIELD = re.compile(r"""(?:^|[?&#;]|\\u0026)([\w.-]+)=([^&\s"'<>\\]+)""")
URL_PASSWORD = re.compile(r"://[^/\s:@\"]*:([^/\s@\"]+)@")


class Secrets:
    def __init__(self) -> None:
        self._known: set[str] = set()

    def add(self, secrets: Iterable[str]) -> None:
        for secret in filter(None, secrets):
            encoded = base64.b64encode(secret.encode(errors="replace")).decode()
            self._known |= {secret, encoded.rstrip("=")}

    def learn_from_header(self, name: str, value: str) -> None:
        self._learn(in_header(name, value))
        if not is_secret(name, value):
            self.learn_from_text(value)  # a signed URL in Location or Link

    def learn_from_body(self, body: bytes) -> None:
        text = body[:MAX_SEARCHED].decode(errors="replace")
        self.learn_from_text(text)
        with suppress(ValueError, RecursionError):
            self._learn(in_data(json.loads(text)))
            return
        for name, value in JSON_FIELD.findall(text):
            with suppress(ValueError):
                self._learn(in_data(json.loads(value), name))

    def learn_from_text(self, text: str) -> None:
        """From a form, or from URLs anywhere in the text."""
        values = [value for name, value in QUERY_FIELD.findall(text) if is_secret(name, value)]
        self._learn([*map(unquote, values), *map(unquote_plus, values)])
        self._learn(map(unquote, URL_PASSWORD.findall(text)))

    def masked(self, exchange: Exchange) -> Exchange:
        """A copy that is safe to show."""
        request, reply = exchange.request, exchange.reply

        def header(name: str, value: str) -> str:
            return mask_header(value) if is_secret(name, value) else self._hide(value)

        def headers(given: dict[str, str]) -> dict[str, str]:
            return {name: header(name, value) for name, value in given.items()}

        def body(content: bytes) -> bytes:
            return self._hide(content.decode(errors="replace")).encode()

        request = replace(
            request, url=self._hide(request.url), headers=headers(request.headers), body=body(request.body)
        )
        reply = replace(reply, headers=headers(reply.headers), body=body(reply.body))
        return replace(exchange, request=request, reply=reply).masked([])

    def _learn(self, found: Iterable[str]) -> None:
        self.add(secret for secret in found if len(secret) >= SHORTEST)

    def _hide(self, text: str) -> str:
        return hidden(text, list(self._known))
