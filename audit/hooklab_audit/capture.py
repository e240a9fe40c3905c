"""Runs a job against the real service, and keeps in memory what it looked up, sent and received."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import aiohttp
import urllib3
import vcr
from vcr.persisters.filesystem import CassetteNotFoundError

from hooklab_audit import lookups
from hooklab_audit.cassette import body_bytes, header_pairs
from hooklab_audit.job import Job
from hooklab_audit.scrubbing import Connections, Message


@dataclass
class Capture:
    requests: list[Message] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)
    replies: list[Message] = field(default_factory=list)
    statuses: list[dict[str, Any]] = field(default_factory=list)
    unanswered: list[tuple[str, Message]] = field(default_factory=list)  # each with its method
    connections: Connections = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    failure: BaseException | None = None


class Nowhere:
    """A vcrpy persister that keeps the unscrubbed cassette off the disk."""

    @staticmethod
    def load_cassette(*_: Any, **__: Any) -> None:
        raise CassetteNotFoundError

    @staticmethod
    def save_cassette(*_: Any, **__: Any) -> None:
        pass


def run(job: Job) -> Capture:
    capture, conn_ids, attempts = Capture(), [], {}

    def note_lookup(kind: str, name: str, usual: Callable[[], Any]) -> Any:
        value = usual()
        if kind == "connection":
            conn_ids.append(name)
        elif value:
            capture.variables[name] = value
        return value

    def note_attempt(request: Any) -> Any:
        attempts[request.method, request.uri] = request
        return request

    lookups.intercept(note_lookup)
    recorder = vcr.VCR(record_mode="all", before_record_request=note_attempt)
    recorder.register_persister(Nowhere)
    with (
        recorder.use_cassette("unsaved") as cassette,
        patch.object(aiohttp.ClientSession, "_request", _with_whole_bodies(aiohttp.ClientSession._request)),
    ):
        try:
            job.load()()
        except (Exception, SystemExit) as error:
            capture.failure = error
    for number, (request, response) in enumerate(cassette.data, 1):
        attempts.pop((request.method, request.uri), None)
        capture.methods.append(request.method)
        capture.requests.append(_request(f"request {number}", request))
        capture.statuses.append(dict(response["status"]))
        capture.replies.append(_reply(f"the reply to request {number}", response))
    capture.unanswered = [(each.method, _request("a request", each)) for each in attempts.values()]
    capture.connections = {id: fields for id in dict.fromkeys(conn_ids) if (fields := lookups.fields_of(id))}
    return capture


def _request(place: str, request: Any) -> Message:
    return _decompressed(place, request.uri, header_pairs(request.headers), body_bytes(request.body))


def _reply(place: str, response: dict[str, Any]) -> Message:
    return _decompressed(place, "", header_pairs(response["headers"]), body_bytes(response["body"].get("string")))


def _decompressed(place: str, url: str, headers: list[tuple[str, str]], body: bytes) -> Message:
    """Undoes every Content-Encoding that the clients can. The header stays only if the body is still encoded."""
    encoding = ", ".join(value for name, value in headers if name.lower() == "content-encoding").lower()
    if all(each.strip() in urllib3.HTTPResponse.CONTENT_DECODERS for each in encoding.split(",")):
        headers = [(name, value) for name, value in headers if name.lower() != "content-encoding"]
        with suppress(urllib3.exceptions.DecodeError):  # aiohttp has decoded it already
            body = urllib3.HTTPResponse(io.BytesIO(body), {"Content-Encoding": encoding}).data or body
    return Message(place, url, headers, body)


def _with_whole_bodies(send: Any) -> Any:
    """Makes aiohttp turn a form or a file into bytes before it sends them, since vcrpy cannot copy those."""

    async def send_whole(session: Any, method: str, url: Any, *, data: Any = None, **options: Any) -> Any:
        if data and not isinstance(data, bytes | str):
            content_type, data = await _serialized(data)
            options["headers"] = session._prepare_headers(options.get("headers"))
            options["headers"].setdefault("Content-Type", content_type)
        return await send(session, method, url, data=data, **options)

    return send_whole


async def _serialized(data: Any) -> tuple[str, bytes]:
    form = aiohttp.FormData(data) if isinstance(data, dict | list | tuple) else data
    payload = form() if isinstance(form, aiohttp.FormData) else aiohttp.get_payload(form, disposition=None)
    content = bytearray()

    async def write(chunk: bytes) -> None:
        content.extend(chunk)

    writer: Any = SimpleNamespace(write=write)
    await payload.write(writer)
    return payload.content_type, bytes(content)
