"""Reading a vcrpy cassette. `--record` adds keys that vcrpy ignores: what the job looked up, with made-up secrets."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import yaml

from hooklab_audit.report import CannotAudit
from hooklab_harness.messages import Reply, Request
from hooklab_harness.secrets import bodies, in_value
from hooklab_harness.secrets.names import is_distinctive, words

MAX_MEGABYTES, MAX_REQUESTS = 10, 1000
FRAMING = ("content-length", "content-encoding", "transfer-encoding", "connection")  # the replay does its own
TOKEN_FIELDS = ("access_token", "accessToken")
AUTHENTICATES = re.compile(
    r"(?:^|_)(?:tokens?|log_?in|sign_?in|o?auth2?|authenticat(?:e|ion)|authorize|sessions?)(?:_|$)"
)
RATE_HEADER = re.compile(r"rate-?limit", re.IGNORECASE)
URL_WITH_A_QUERY = re.compile(r"""https?:[^\s"'<>?]*\?[^\s"'<>]+""")
BAD_STRUCTURE = (yaml.YAMLError, ValueError, TypeError, LookupError, AttributeError, RecursionError)
BAD_COMPRESSION = (gzip.BadGzipFile, zlib.error, EOFError)
DAMAGE = BAD_STRUCTURE + BAD_COMPRESSION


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
        authenticates = self.request.method == "POST" and AUTHENTICATES.search(words(self.request.path))
        names = (*TOKEN_FIELDS, "token") if authenticates else TOKEN_FIELDS
        return next((name for name in names if isinstance(self.data, dict) and name in self.data), None)

    @cached_property
    def rate_headers(self) -> dict[str, str]:
        return {name: value for name, value in self.reply.headers.items() if RATE_HEADER.search(name)}

    @cached_property
    def signatures(self) -> set[str]:
        """The secrets in the URLs that the reply gives."""
        body = bodies.text_of(self.reply.body) if self.data is None else json.dumps(self.data)
        urls = URL_WITH_A_QUERY.findall("\n".join([*self.reply.headers.values(), body]))
        return {secret for url in urls for secret in in_value("", url) if is_distinctive(secret)}


@dataclass(frozen=True)
class Recording:
    interactions: list[Interaction]
    connections: dict[str, dict[str, Any]] | None  # None if the cassette was made by vcrpy alone
    variables: dict[str, str | None] = field(default_factory=dict)  # None for one that was not set
    unset_connections: list[str] = field(default_factory=list)

    @cached_property
    def began(self) -> float | None:
        """The Unix time of the first reply, if it says."""
        headers = {name.lower(): value for name, value in self.interactions[0].reply.headers.items()}
        with suppress(ValueError):
            return parsedate_to_datetime(headers.get("date", "")).timestamp()
        return None

    @cached_property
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
        stored = _parsed(path.read_bytes())
        if not 0 < (count := len(stored["interactions"])) <= MAX_REQUESTS:
            raise CannotAudit(f"{path} holds {count} requests, and the audit takes from 1 to {MAX_REQUESTS}.")
        connections = (
            {id: dict(fields) for id, fields in stored["connections"].items()} if "connections" in stored else None
        )
        interactions, room = [], MAX_MEGABYTES * 10**6
        for each in stored["interactions"]:
            interactions.append(_interaction(each["request"], each["response"], room))
            room -= len(interactions[-1].reply.body)
            if room < 0:
                raise CannotAudit(f"{path} unpacks to over {MAX_MEGABYTES} MB, the most that the audit takes.")
        variables, unset = dict(stored.get("variables", {})), list(stored.get("unset_connections", []))
        return Recording(interactions, connections, variables, unset)
    except FileNotFoundError:
        raise CannotAudit(f"There is no cassette {path}. Add --record to make it.") from None
    except DAMAGE as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise CannotAudit(f"{path} is damaged, or is not a vcrpy cassette ({cause}).") from None
    except OSError as error:
        raise CannotAudit(f"Cannot read {path}: {error.strerror}.") from None


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Safe YAML, and the few Python tags with which vcrpy stores an upload. Each gives plain data."""


def _upload(loader: Any, node: Any) -> bytes:
    """Reads a BytesIO or an iterator. Its content is its first argument, or the first part of its state."""
    parts = loader.construct_sequence(node, deep=True) if isinstance(node, yaml.SequenceNode) else None
    if parts is None:
        fields = loader.construct_mapping(node, deep=True)
        parts = fields.get("args") or fields["state"]
    return body_bytes(iter(parts[0]) if isinstance(parts[0], list) else parts[0])


for _tag, _constructor in {
    "object/new:_io.BytesIO": _upload,
    "object/apply:builtins.iter": _upload,
    "tuple": lambda loader, node: loader.construct_sequence(node, deep=True),
    "unicode": _Loader.construct_scalar,
    "str": _Loader.construct_scalar,
}.items():
    _Loader.add_constructor(f"tag:yaml.org,2002:python/{_tag}", _constructor)


def _parsed(content: bytes) -> Any:
    """Reads either of vcrpy's formats. A YAML parser refuses the way in which JSON writes an emoji."""
    with suppress(ValueError):
        return json.loads(content)
    return yaml.load(content, _Loader)


def _interaction(request: dict[str, Any], response: dict[str, Any], room: int) -> Interaction:
    """Reads one exchange. It unpacks at most one byte more than `room`."""
    origin(request["uri"])
    sent = {name.lower(): value for name, value in _headers(request).items()}
    framing = FRAMING[1:] if request["method"].upper() == "HEAD" else FRAMING  # whose length is what it asks for
    headers = {name: value for name, value in _headers(response).items() if name.lower() not in framing}
    headers = {"Content-Length" if name.lower() == "content-length" else name: value for name, value in headers.items()}
    if "status_code" in response:  # as vcrpy wrote httpx's until version 6
        status, body = response["status_code"], body_bytes(response["content"])
    else:
        status, body = response["status"]["code"], body_bytes(response["body"]["string"])
    encoding = {name.lower(): value for name, value in _headers(response).items()}.get("content-encoding")
    if encoding and not isinstance(response.get("body", {}).get("string"), bytes):
        encoding = None  # text has been decoded already, whatever its header says
    if encoding == "gzip" and body.startswith(bodies.GZIP[:2]):
        body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(room + 1)
    elif encoding == "deflate" and (content := bodies.unpacked(body, room + 1)) is not body:
        body = content
    elif encoding not in (None, "gzip"):
        headers["Content-Encoding"] = str(encoding)
    asked = Request(request["method"].upper(), request["uri"], sent, body_bytes(request.get("body")))
    return Interaction(asked, Reply(int(status), headers, body))


def _headers(message: dict[str, Any]) -> dict[str, str]:
    joined: dict[str, str] = {}
    for name, value in header_pairs(message["headers"]):
        between = "\n" if name.lower() == "set-cookie" else ", "  # each cookie needs a line of its own
        joined[name] = f"{joined[name]}{between}{value}" if name in joined else value
    return joined


def header_pairs(headers: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Returns headers as vcrpy holds them, with a pair for each value."""
    listed = {name: values if isinstance(values, list) else [values] for name, values in headers.items()}
    return [(str(name), _text(value)) for name, values in listed.items() for value in values]


def _text(value: Any) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def body_bytes(content: Any) -> bytes:
    """Returns a body as vcrpy holds it, which is as it was given: bytes, text, JSON data, a file or chunks."""
    if isinstance(content, dict | list):
        content = json.dumps(content)
    elif isinstance(content, Iterator):
        return b"".join(map(body_bytes, content))
    if isinstance(content, bytes | bytearray | memoryview):
        return bytes(content)
    return str(content or "").encode(errors="replace")
