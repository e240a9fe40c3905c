"""`--record`: runs the job once against the real service, and saves a cassette that holds no secret, or nothing."""

import json
import os
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import yaml

from hooklab_audit import capture
from hooklab_audit.cassette import MAX_MEGABYTES, origin
from hooklab_audit.job import Job
from hooklab_audit.report import CannotAudit
from hooklab_audit.scrubbing import Message, Scrubber, listed, own_secrets
from hooklab_harness.resolver import ROUTES, Resolver
from hooklab_harness.secrets import bodies, fields_of, found_in
from hooklab_harness.secrets.names import is_distinctive

OF_THIS_MACHINE = ("verify", "verify_ssl", "cert", "proxy", "proxies")
HTTP_TYPES = ("http", "https", "aws", "google_cloud_platform")  # with no host, these still reach only a web API
UNREADABLE = ("br", "zstd", "compress")  # unless their libraries are installed


def record(job: Job, path: Path) -> str:
    """Saves the cassette, and returns a few lines on what was replaced in it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(path.parent, os.W_OK):  # found out now, since the job may run only once
        raise CannotAudit(f"Cannot write in {path.parent}, so the job was not run.")
    if ROUTES in os.environ:  # started from a lesson, whose practice APIs have no real address
        Resolver(json.loads(os.environ[ROUTES]))
    seen = capture.run(job)
    messages = [*seen.requests, *seen.replies, *(request for _, request in seen.unanswered)]
    scrubber = Scrubber(messages, seen.connections, seen.variables)
    try:
        return _save(seen, scrubber, path)
    except CannotAudit as refusal:
        raise CannotAudit(f"{refusal}{_real_requests(seen, scrubber)}") from None


def _save(seen: capture.Capture, scrubber: Scrubber, path: Path) -> str:
    if isinstance(seen.failure, CannotAudit):
        raise seen.failure
    if seen.failure:
        text = scrubber.for_display(f"{type(seen.failure).__name__}: {seen.failure}")
        raise CannotAudit(f"The job raised, so nothing was saved. {' '.join(text.split())[:400]}")
    if not seen.requests:
        raise CannotAudit("The job sent no request that vcrpy could see, so nothing was saved.")
    for message in [*seen.requests, *seen.replies]:
        _refuse_if_unreadable(message)
    used = {id: fields for id, fields in seen.connections.items() if _was_used(fields, seen.requests)}
    connections = {id: scrubber.connection(_portable(fields)) for id, fields in used.items()}
    requests = [message.without(scrubber.secrets) for message in seen.requests]
    replies = [message.without(scrubber.secrets) for message in seen.replies]
    variables = {name: value and scrubber.secrets.hide_value(name, value) for name, value in seen.variables.items()}
    kept = [*requests, *replies]
    kept += [Message(f"the Variable {name}", "", [(name, value)], b"") for name, value in variables.items() if value]
    if left := scrubber.leftovers(kept, connections):
        raise CannotAudit(f"Nothing was saved, because a secret could not be replaced: {listed(left)}.")
    interactions = [
        {
            "request": {"method": method, "uri": sent.url, "headers": _headers(sent), "body": _body(sent) or None},
            "response": {
                "status": status | {"message": scrubber.secrets.hide(status["message"] or "")},
                "headers": _headers(reply),
                "body": {"string": _body(reply)},
            },
        }
        for method, sent, status, reply in zip(seen.methods, requests, seen.statuses, replies, strict=True)
    ]
    stored: dict[str, Any] = {"connections": connections, "interactions": interactions, "version": 1}
    lookups = {"variables": variables, "unset_connections": seen.unset_connections}
    stored |= {name: found for name, found in lookups.items() if found}
    text = yaml.safe_dump(stored, allow_unicode=True)
    if len(text.encode()) > MAX_MEGABYTES * 10**6:
        raise CannotAudit(f"Nothing was saved, because the cassette would be over {MAX_MEGABYTES} MB. Record less.")
    _write_whole(path, text)
    summary = scrubber.summary(kept, connections)
    if seen.stored:
        summary += f"\nThe job set these Variables, and the audit stored nothing: {listed(seen.stored)}."
    return summary


def _refuse_if_unreadable(message: Message) -> None:
    """Refuses a body that cannot be searched for secrets."""
    encodings = [value.lower() for name, value in message.headers if name.lower() == "content-encoding"]
    if any(encoding.endswith(UNREADABLE) for encoding in encodings):
        problem = f"is compressed with {encodings[-1]}, and no library for that is installed"
    elif len(bodies.unpacked(message.body)) >= bodies.MAX_UNPACKED:
        problem = f"is over {bodies.MAX_UNPACKED // 10**6} MB"
    else:
        return
    raise CannotAudit(f"Nothing was saved. The body of {message.place} {problem}, so it was not searched for secrets.")


def _real_requests(seen: capture.Capture, scrubber: Scrubber) -> str:
    """Says what the service got, writes first, for a person who must decide whether to run the job again."""
    outcomes = [str(status["code"]) for status in seen.statuses] + ["no reply"] * len(seen.unanswered)
    sent = [*zip(seen.methods, seen.requests, strict=True), *seen.unanswered]
    counts = Counter(
        f"{method} {urlsplit(scrubber.for_display(request.url)).path} ({outcome})"
        for (method, request), outcome in zip(sent, outcomes, strict=True)
    )
    lines = [f"{count} × {line}" if count > 1 else line for line, count in counts.items()]
    lines.sort(key=lambda line: "GET /" in line)
    return f"\nThese real requests were made, and are not undone: {listed(lines, 20)}." if lines else ""


def _was_used(connection: dict[str, Any], requests: list[Message]) -> bool:
    """Says whether a connection served to reach a recorded host. No replay may have any other."""
    extra = [value for value in connection["extra"].values() if isinstance(value, str)]
    host, login = connection.get("host") or "", connection.get("login") or ""
    asked = {origin(request.url)[1:] for request in requests}
    urls = [urlsplit(value) for value in extra if value.startswith(("http://", "https://"))]
    for url in [urlsplit(host if "://" in host else f"//{host}"), *urls]:
        port = connection.get("port") or url.port
        if any((url.hostname, each) in asked for each in ([port] if port else [80, 443])):
            return True
    if not host and connection.get("conn_type") in HTTP_TYPES:
        return True
    own = {*own_secrets(connection), *([] if host else filter(is_distinctive, [login, *extra]))}
    values = {field.value for request in requests for field in fields_of(request.url, request.headers, request.body)}
    sent = "\n".join(text for request in requests for text in request.texts())
    return bool(own & values or found_in(sent, filter(is_distinctive, [*own, f"{login}:{connection['password']}"])))


def _portable(connection: dict[str, Any]) -> dict[str, Any]:
    extra = {name: value for name, value in connection["extra"].items() if name not in OF_THIS_MACHINE}
    return {name: value for name, value in (connection | {"extra": extra}).items() if value}


def _headers(message: Message) -> dict[str, list[str]]:
    headers: dict[str, list[str]] = {}
    for name, value in message.headers:
        headers.setdefault(name, []).append(value)
    return headers


def _body(message: Message) -> str | bytes:
    """Returns text where it can, so that a person can read the cassette."""
    with suppress(UnicodeDecodeError):
        return message.body.decode()
    return message.body


def _write_whole(path: Path, text: str) -> None:
    temporary = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with temporary.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if os.path.lexists(path):
            raise CannotAudit(f"Nothing was saved, because {path} appeared while the job ran.")
        temporary.rename(path)
    except OSError as error:
        raise CannotAudit(f"Nothing was saved, because {path} could not be written: {error.strerror}.") from None
    finally:
        temporary.unlink(missing_ok=True)


def main(job: str, cassette: str) -> int:
    """Prints the outcome. What the job itself prints is dropped, since it may hold a real secret."""
    with open(os.dup(1), "w", encoding="utf-8", errors="replace") as outcome, open(os.devnull, "w") as nowhere:
        for stream in (1, 2):
            os.dup2(nowhere.fileno(), stream)
        try:
            print(record(Job.named(job), Path(cassette)), file=outcome)
        except (CannotAudit, OSError) as error:
            print(error, file=outcome)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
