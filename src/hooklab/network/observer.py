"""Looks on while requests, httpx and aiohttp talk to a real host. It changes nothing, and reads no stream.

A response's body is seen only when the caller reads it whole, as `.json()` and `.text` do.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, wraps
from string import ascii_letters, digits
from time import monotonic
from typing import Any, Protocol
from weakref import WeakKeyDictionary, WeakSet

import aiohttp
import httpx

from hooklab_harness import clients
from hooklab_harness.messages import Reply, Request, phrase
from hooklab_harness.secrets import Secrets, bodies, fields
from hooklab_harness.wire import Exchange

MAX_KEPT, MAX_SEARCHED = 8192, 65536  # bytes of each body
IN_A_TOKEN = (ascii_letters + digits + "-_.~+/=%\\").encode()
STREAMED, UNREAD = b"(streamed, so not kept)", b"(streamed or not read, so not kept)"
Headers = Iterable[tuple[Any, Any]]


@dataclass(frozen=True)
class Observed(Exchange):
    error: str = ""  # the class of what the client raised

    @property
    def outcome(self) -> str:
        if self.reply.dropped:
            return f"no answer: {self.error}" if self.error else "no answer yet"
        return f"{self.reply.status} {phrase(self.reply.status)}" + (f", then {self.error}" if self.error else "")


@dataclass
class Observation:
    """One request, filled in as its answer arrives."""

    secrets: Secrets
    method: str
    url: str
    at: float = field(default_factory=monotonic)
    status: int = 0
    error: str = ""

    def __post_init__(self) -> None:
        self.secrets.learn(fields.in_value("", self.url))
        self.sent, self.received = _Message(self.secrets), _Message(self.secrets)

    def exchange(self) -> Exchange:
        request = Request(self.method, self.url, self.sent.headers, self.sent.body)
        headers = {name.title(): value for name, value in self.received.headers.items()}
        reply = Reply(self.status, headers, self.received.body, dropped=not self.status)
        return Observed(request, reply, "watched", self.at, self.sent.cut, self.received.cut, self.error)


class _Message:
    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self.headers: dict[str, str] = {}
        self.body, self.cut = UNREAD, 0

    def note_headers(self, headers: Headers) -> None:
        for pair in headers:
            name, value = (part.decode("latin-1") if isinstance(part, bytes) else str(part) for part in pair)
            name = name.lower()
            self._secrets.learn(fields.in_value(name, value))
            self.headers[name] = f"{self.headers[name]}, {value}" if name in self.headers else value

    def note_body(self, body: bytes) -> None:
        body = bodies.unpacked(body, MAX_SEARCHED)
        self._secrets.learn(fields.in_body(bodies.text_of(body[:MAX_SEARCHED]), self.headers.get("content-type", "")))
        # Half of a secret would not be recognised, so the cut never falls inside a token.
        self.body = body if len(body) <= MAX_KEPT else body[:MAX_KEPT].rstrip(IN_A_TOKEN)
        self.cut = len(body) - len(self.body)


class Listener(Protocol):
    def _observe(self, method: str, url: str) -> Observation | None:
        """A new entry in the listener's log, or None if this address is not its business."""


_listeners: WeakSet[Listener] = WeakSet()
_unread: WeakKeyDictionary[Any, list[Observation]] = WeakKeyDictionary()  # by the client's response


def listen(listener: Listener) -> None:
    """Tell `listener` of this process's requests, for as long as it lives."""
    _wrap_clients()
    _listeners.add(listener)


def _sent(method: str, url: object, headers: Headers, body: object) -> list[Observation]:
    observations = [observation for each in list(_listeners) if (observation := each._observe(method, str(url)))]
    for observation in observations:
        content = body.encode(errors="replace") if isinstance(body, str) else body
        observation.sent.note_headers(headers)
        observation.sent.note_body(bytes(content) if isinstance(content, bytes | bytearray) else STREAMED)
    return observations


def _answered(observations: list[Observation], response: Any, status: int, headers: Headers) -> None:
    for observation in observations:
        observation.received.note_headers(headers)
        observation.status = status
        _unread[response] = observations


@contextmanager
def _errors_noted(observations: list[Observation]) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        for observation in observations:
            observation.error = type(error).__name__
        raise


def _reading(read: Any) -> Callable[[Any], bytes]:
    @wraps(read)
    def observed(response: Any) -> bytes:
        with _errors_noted(observations := _unread.pop(response, [])):
            body: bytes = read(response)
        for observation in observations:
            observation.received.note_body(body or b"")
        return body

    return observed


def _reading_async(read: Any) -> Callable[[Any], Awaitable[bytes]]:
    @wraps(read)
    async def observed(response: Any) -> bytes:
        with _errors_noted(observations := _unread.pop(response, [])):
            body: bytes = await read(response)
        for observation in observations:
            observation.received.note_body(body)
        return body

    return observed


def _requests_send(send: Any) -> Any:
    @wraps(send)
    def observed(adapter: Any, request: Any, *args: Any, **kwargs: Any) -> Any:
        observations = _sent(request.method, request.url, request.headers.items(), request.body or b"")
        with _errors_noted(observations):
            response = send(adapter, request, *args, **kwargs)
        if observations:  # the raw headers keep each cookie apart
            _answered(observations, response, response.status_code, response.raw.headers.items())
        return response

    return observed


def _httpx_sent(request: httpx.Request) -> list[Observation]:
    body = b"".join(request.stream) if isinstance(request.stream, httpx.ByteStream) else None
    return _sent(request.method, request.url, request.headers.raw, body)


def _httpx_send(send: Any) -> Any:
    @wraps(send)
    def observed(transport: Any, request: httpx.Request) -> Any:
        with _errors_noted(observations := _httpx_sent(request)):
            response = send(transport, request)
        _answered(observations, response, response.status_code, response.headers.raw)
        return response

    return observed


def _httpx_send_async(send: Any) -> Any:
    @wraps(send)
    async def observed(transport: Any, request: httpx.Request) -> Any:
        with _errors_noted(observations := _httpx_sent(request)):
            response = await send(transport, request)
        _answered(observations, response, response.status_code, response.headers.raw)
        return response

    return observed


async def _aiohttp_middleware(request: aiohttp.ClientRequest, send: Any) -> Any:
    body = await request.body.as_bytes() if isinstance(request.body, aiohttp.BytesPayload) else request.body
    with _errors_noted(observations := _sent(request.method, request.url, request.headers.items(), body)):
        response = await send(request)
    _answered(observations, response, response.status, response.raw_headers)
    return response


def _aiohttp_request(send: Any) -> Any:
    @wraps(send)
    async def observed(session: Any, *args: Any, middlewares: Any = None, **kwargs: Any) -> Any:
        theirs = session._middlewares if middlewares is None else middlewares
        return await send(session, *args, middlewares=(*(theirs or ()), _aiohttp_middleware), **kwargs)

    return observed


@cache
def _wrap_clients() -> None:
    """Meet each client just above its socket: a redirect is a request of its own, and an in-process API is none."""
    clients.wrap(
        requests_send=_requests_send,
        requests_read=lambda content: property(_reading(content.fget)),
        httpx_send=_httpx_send,
        httpx_read=_reading,
        async_httpx_send=_httpx_send_async,
        async_httpx_read=_reading_async,
        aiohttp_send=_aiohttp_request,
        aiohttp_read=_reading_async,
    )
