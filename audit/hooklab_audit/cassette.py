"""Reading a vcrpy cassette. `--record` adds one key that vcrpy ignores: the API's connection, with made-up secrets."""

import gzip
import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import yaml

from hooklab_audit.harness.messages import Reply, Request
from hooklab_audit.report import CannotAudit

MAX_MEGABYTES, MAX_REQUESTS = 10, 50  # the work grows with the square of the requests
FRAMING = ("content-length", "content-encoding", "transfer-encoding", "connection")  # the replay does its own
TOKEN_FIELDS = ("access_token", "accessToken")


@dataclass(frozen=True)
class Interaction:
    request: Request
    reply: Reply

    @cached_property
    def data(self) -> Any:
        """The reply's JSON, or None."""
        with suppress(ValueError, RecursionError):
            return json.loads(self.reply.body)
        return None

    @cached_property
    def token_field(self) -> str | None:
        """If this request gets a token, the field that holds it."""
        signs_in = any(word in self.request.path.lower() for word in ("token", "login", "auth", "session"))
        names = (*TOKEN_FIELDS, "token") if signs_in and self.request.method == "POST" else TOKEN_FIELDS
        return next((name for name in names if isinstance(self.data, dict) and name in self.data), None)


@dataclass(frozen=True)
class Recording:
    interactions: list[Interaction]
    connections: dict[str, dict[str, Any]] | None  # None if the cassette was made by vcrpy alone

    @property
    def origins(self) -> set[tuple[str, str, int]]:
        return {origin(each.request.url) for each in self.interactions}


def origin(url: str) -> tuple[str, str, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname or "", parts.port or {"http": 80, "https": 443}[parts.scheme]


def read(path: Path) -> Recording:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise CannotAudit(
                f"{path} is over {MAX_MEGABYTES} MB, the most that the audit takes. Record a smaller job."
            )
        stored = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        if not 0 < (count := len(stored["interactions"])) <= MAX_REQUESTS:
            raise CannotAudit(f"{path} holds {count} requests, and the audit takes from 1 to {MAX_REQUESTS}.")
        connections = (
            {id: dict(fields) for id, fields in stored["connections"].items()} if "connections" in stored else None
        )
        return Recording([_interaction(**each) for each in stored["interactions"]], connections)
    except FileNotFoundError:
        raise CannotAudit(f"There is no cassette {path}. Add --record to make it.") from None
    except OSError as error:
        raise CannotAudit(f"Cannot read {path}: {error.strerror}.") from None
    except (yaml.YAMLError, ValueError, TypeError, LookupError, AttributeError, EOFError, RecursionError) as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise CannotAudit(f"{path} is damaged, or is not a vcrpy cassette ({cause}).") from None


def _interaction(request: dict[str, Any], response: dict[str, Any]) -> Interaction:
    origin(request["uri"])
    sent = {name.lower(): value for name, value in _headers(request).items()}
    headers = {name: value for name, value in _headers(response).items() if name.lower() not in FRAMING}
    if "status_code" in response:  # as vcrpy wrote httpx's until version 6
        status, body = response["status_code"], _bytes(response["content"])
    else:
        status, body = response["status"]["code"], _bytes(response["body"]["string"])
    encoding = {name.lower(): value for name, value in _headers(response).items()}.get("content-encoding")
    if encoding and not isinstance(response.get("body", {}).get("string"), bytes):
        encoding = None  # text has been decoded already, whatever its header says
    if encoding == "gzip" and body.startswith(b"\x1f\x8b"):
        body = gzip.decompress(body)
    elif encoding not in (None, "gzip"):
        headers["Content-Encoding"] = str(encoding)
    asked = Request(request["method"].upper(), request["uri"], sent, _bytes(request.get("body")))
    return Interaction(asked, Reply(int(status), headers, body))


def _headers(message: dict[str, Any]) -> dict[str, str]:
    listed = {name: values if isinstance(values, list) else [values] for name, values in message["headers"].items()}
    return {name: ", ".join(_bytes(value).decode("latin-1") for value in values) for name, values in listed.items()}


def _bytes(content: Any) -> bytes:
    """vcrpy stores aiohttp's bodies as they were given, which may be a dict."""
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return content if isinstance(content, bytes) else str(content or "").encode()
