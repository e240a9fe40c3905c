"""Runs a job against the real service, and keeps in memory what it looked up, sent and received."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import aiohttp
import urllib3
import vcr
from vcr.persisters.filesystem import CassetteNotFoundError

from hooklab_audit import lookups
from hooklab_audit.cassette import MAX_MEGABYTES, MAX_REQUESTS, body_bytes, header_pairs
from hooklab_audit.job import Job
from hooklab_audit.report import CannotAudit
from hooklab_audit.scrubbing import Connections, Message
from hooklab_harness import clients


@dataclass
class Capture:
    requests: list[Message] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)
    replies: list[Message] = field(default_factory=list)
    statuses: list[dict[str, Any]] = field(default_factory=list)
    unanswered: list[tuple[str, Message]] = field(default_factory=list)  # each with its method
    connections: Connections = field(default_factory=dict)
    unset_connections: list[str] = field(default_factory=list)
    variables: dict[str, str | None] = field(default_factory=dict)  # None for one that is not set
    stored: list[str] = field(default_factory=list)  # the Variables that the job set, which were not saved
    failure: BaseException | None = None


class _OverTheLimit(BaseException):
    """Stops a job that is too large to record. It is not an Exception, so that the job does not retry it."""


class Nowhere:
    """A vcrpy persister that keeps the unscrubbed cassette off the disk."""

    @staticmethod
    def load_cassette(*_: Any, **__: Any) -> None:
        raise CassetteNotFoundError

    @staticmethod
    def save_cassette(*_: Any, **__: Any) -> None:
        pass


def run(job: Job) -> Capture:
    capture, conn_ids, size = Capture(), [], 0
    attempts: dict[tuple[str, str], Any] = {}  # the requests that have no reply yet
    stored: dict[str, str] = {}

    def note_lookup(kind: str, name: str, original: Callable[[], Any]) -> Any:
        value = original()
        if kind == "connection":
            conn_ids.append(name)
        elif name in stored:
            return stored[name]
        else:
            capture.variables[name] = value
        return value

    def note_attempt(request: Any) -> Any:
        if len(cassette) >= MAX_REQUESTS:
            stop(f"was about to make more than {MAX_REQUESTS} requests")
        attempts[request.method, request.uri] = request
        return request

    def note_size(response: Any) -> Any:
        nonlocal size
        size += len(body_bytes(response["body"].get("string")))
        if size > MAX_MEGABYTES * 10**6:
            stop(f"had received over {MAX_MEGABYTES} MB")
        return response

    def stop(reason: str) -> None:
        advice = "That is more than the audit takes. Record a smaller job."
        capture.failure = CannotAudit(f"The job {reason}, so it was stopped, and nothing was saved. {advice}")
        raise _OverTheLimit

    lookups.intercept(note_lookup, stored)
    recorder = vcr.VCR(record_mode="all", before_record_request=note_attempt, before_record_response=note_size)
    recorder.register_persister(Nowhere)
    with (
        recorder.use_cassette("unsaved") as cassette,
        clients.wrap(aiohttp_send=_with_whole_bodies),
    ):
        try:
            job.load()()
        except (Exception, SystemExit, _OverTheLimit) as error:
            capture.failure = capture.failure or error
    for number, (request, response) in enumerate(cassette.data, 1):
        attempts.pop((request.method, request.uri), None)
        capture.methods.append(request.method)
        capture.requests.append(_request(f"request {number}", request))
        capture.statuses.append(dict(response["status"]))
        capture.replies.append(_reply(f"the reply to request {number}", response))
    capture.unanswered = [(each.method, _request("a request", each)) for each in attempts.values()]
    capture.connections = {id: fields for id in dict.fromkeys(conn_ids) if (fields := lookups.fields_of(id))}
    capture.unset_connections = sorted(set(conn_ids) - set(capture.connections))
    capture.stored = list(stored)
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
