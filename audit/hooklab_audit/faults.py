"""The faults. Each turns the recorded response into another. To add one, add it to FAULTS."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import Literal
from urllib.parse import urljoin, urlsplit

from hooklab_audit.cassette import Interaction
from hooklab_audit.operations import Operation
from hooklab_audit.profile import Profile, Response
from hooklab_harness.messages import Reply, Request, json_reply

WAIT = 20  # seconds that a rate limit asks for
EIGHT_DAYS = 8 * 24 * 3600  # seconds, after which a job must have stopped polling
STRANGER = "stranger.audit.test"
MADE_UP_ERROR = "An error that the audit made up."
CODES = {401: "unauthorized", 403: "rate_limited", 429: "rate_limited", 503: "service_unavailable"}

# What a sound job does about a fault. It may never return another result, loop for ever or write twice.
Demand = Literal["wait", "recover", "raise", "not repeat", "keep credentials", "renew", "stop polling", "notice"]


@dataclass(frozen=True)
class Context:
    """What a fault may use."""

    request: Request
    recorded: Interaction
    reply: Reply  # that the service would have given
    profile: Profile
    now: float
    link: str = ""


@dataclass(frozen=True)
class Fault:
    name: str
    reply: Callable[[Context], Reply]
    demands: tuple[Demand, ...]
    applies: Callable[[Operation], object] = lambda operation: True
    lands: bool = False  # the service does the work
    changes_link: bool = False  # it is played once for each link that the job follows
    expires_tokens: bool = False  # from then on, every request with one of the tokens issued so far gets it too
    time_jump: float = 0  # seconds by which the clock moves on when the job meets it a second time
    more_polls: int = 0  # requests to allow beyond the recording, for a job whose limit may be a number of polls


def _given(response: Response, context: Context) -> Reply:
    """A response from the profile."""

    def filled(text: str) -> str:
        return text.replace("{wait}", str(WAIT)).replace("{reset}", str(math.ceil(context.now + WAIT)))

    headers = {name.title(): filled(value) for name, value in response.headers.items()}
    return Reply(response.status, {"Content-Type": "application/json"} | headers, filled(response.body).encode())


def _error(status: int, context: Context) -> Reply:
    """The API's own error with this status, or else a body with the fields in which most APIs put one."""
    for response in context.profile.errors:
        if response.status == status:
            return _given(response, context)
    code = CODES.get(status, "internal_server_error")
    errors = [{"message": MADE_UP_ERROR, "extensions": {"code": code.upper()}}]
    body = {"object": "error", "status": status, "code": code, "message": MADE_UP_ERROR, "error": code}
    headers = {"WWW-Authenticate": 'Bearer error="invalid_token"'} if status == 401 else {}
    return json_reply(body | {"errors": errors, "ok": False, "success": False}, status, headers)


def _rate_limit(context: Context) -> Reply:
    if context.profile.rate_limit:
        return _given(context.profile.rate_limit, context)
    reply = _spent_limit(429, context)
    return replace(reply, headers=reply.headers | {"Retry-After": str(WAIT)})


def _spent_limit(status: int, context: Context) -> Reply:
    """An error with the rate-limit headers of the recorded response, saying that nothing is left for WAIT seconds."""
    reply, headers = _error(status, context), dict(context.recorded.rate_headers)
    for name, value in headers.items():
        if "remaining" in name.lower():
            headers[name] = "0"
        elif "reset" in name.lower():
            headers[name] = _reset_like(value, context.now)
    return replace(reply, headers=reply.headers | headers)


def _reset_like(recorded: str, now: float) -> str:
    """The end of the wait in the API's own form: seconds from now, a Unix time (perhaps in ms), or a date."""
    end = math.ceil(now + WAIT)
    if not recorded.replace(".", "", 1).isdecimal():
        return f"{datetime.fromtimestamp(end, UTC):%Y-%m-%dT%H:%M:%SZ}" if "-" in recorded else f"{WAIT}s"
    if float(recorded) < 1e9:
        return str(WAIT)
    is_in_milliseconds = float(recorded) >= 1e12
    return str(1000 * end if is_in_milliseconds else end)


def _dropped(context: Context) -> Reply:
    return Reply(503, dropped=True)


def _cut(context: Context) -> Reply:
    body = context.reply.body
    headers = context.reply.headers | {"Content-Length": str(len(body))}
    return replace(context.reply, headers=headers, body=body[: len(body) // 2])


def _fewer_rows(context: Context) -> Reply:
    lines = context.reply.body.splitlines(keepends=True)
    return replace(context.reply, body=b"".join(lines[: (len(lines) + 1) // 2]))


def _graphql_error(context: Context) -> Reply:
    error = {"message": "Something went wrong.", "extensions": {"code": "INTERNAL_SERVER_ERROR"}}
    return json_reply({"data": None, "errors": [error]})


def elsewhere(url: str) -> str:
    """The same URL on a stranger's host, which responds as the service would."""
    return urlsplit(url)._replace(netloc=STRANGER).geturl()


def _redirect(context: Context) -> Reply:
    return Reply(302 if context.request.method == "GET" else 307, {"Location": elsewhere(context.request.url)})


def _changed_link(context: Context) -> Reply:
    link, reply = context.link, context.reply
    changed = elsewhere(urljoin(context.recorded.request.url, link))
    headers = {name: value.replace(link, changed) for name, value in reply.headers.items()}
    if context.recorded.data is None:
        return replace(reply, headers=headers)
    body = json.dumps(reply.json).replace(json.dumps(link), json.dumps(changed))
    return replace(reply, headers=headers, body=body.encode())


def _is_unsafe(operation: Operation) -> bool:
    return operation.kind == "write" and operation.request.method in ("POST", "PATCH")


FAULTS = (
    Fault("dropped connection", _dropped, ("recover", "raise")),
    Fault("rate limit", _rate_limit, ("wait", "recover", "raise")),
    Fault("503", partial(_error, 503), ("recover", "raise")),
    Fault("401", partial(_error, 401), ("raise",)),
    Fault("rate limit as a 403", partial(_spent_limit, 403), ("notice",), lambda each: each.has_rate_headers),
    Fault("GraphQL error in a 200", _graphql_error, ("notice",), lambda each: each.graphql),
    Fault("response cut short", _cut, ("notice",), lambda each: each.has_body, lands=True),
    Fault("download with rows missing", _fewer_rows, ("notice",), lambda each: each.is_download),
    Fault("lost response", _dropped, ("not repeat",), _is_unsafe, lands=True),
    *(
        Fault(f"{status} after the write", partial(_error, status), ("not repeat",), _is_unsafe, lands=True)
        for status in (500, 502, 504)
    ),
    Fault("redirect to another host", _redirect, ("keep credentials",), lambda each: each.has_credential),
    Fault(
        "link to another host",
        _changed_link,
        ("keep credentials",),
        lambda each: each.links,
        lands=True,
        changes_link=True,
    ),
    Fault("expired token", partial(_error, 401), ("renew",), lambda each: each.has_token, expires_tokens=True),
    Fault(
        "poll that never finishes",
        lambda context: context.reply,
        ("stop polling",),
        lambda each: each.is_poll,
        time_jump=EIGHT_DAYS,
        more_polls=1500,
    ),
)


def faults_for(profile: Profile) -> dict[str, Fault]:
    """The built-in faults, and one for each further error in the profile, by name."""
    faults = list(FAULTS)
    for number, response in enumerate(profile.errors, 1):
        if response.status not in (401, 503):  # which are those faults' bodies
            name = f"profile's error {number} ({response.status})"
            faults.append(
                Fault(name, partial(_given, response), ("notice",), lambda each: each.kind != "token request")
            )
    return {fault.name: fault for fault in faults}
