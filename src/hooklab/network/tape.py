"""A vcrpy cassette that never gives a stale answer.

Each recording notes the digest of the practice API's state before and after it. It is played
only to the same request in the same state, so it is always what the live API would have said.
The cassette is played behind the socket, not by patching HTTP clients: timeouts, dropped
connections and curl then behave the same on a replay as they do live.
"""

import hashlib
import threading
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from vcr import matchers
from vcr.cassette import Cassette
from vcr.persisters.filesystem import FilesystemPersister
from vcr.request import Request as Recorded
from vcr.serializers import yamlserializer

from hooklab.practice.api import Api
from hooklab_harness.messages import Reply, Request, phrase
from hooklab_harness.wire import INCIDENTAL

STATE = "practice-state"
MATCH_ON = (matchers.method, matchers.uri, matchers.raw_body, matchers.headers)


class Tape:
    def __init__(self, apis: dict[str, Api], path: Path | None = None, record: bool = False) -> None:
        self.apis, self.path, self.record = apis, path, record
        opener = Cassette if record or path is None else Cassette.load
        self.cassette = opener(path=str(path), match_on=MATCH_ON, allow_playback_repeats=True)
        self._ever_asked = {(each.method, each.uri, each.body or b"") for each in self.cassette.requests}
        self.states: dict[str, str] = {}
        self.owed: dict[str, list[Request]] = defaultdict(list)  # replayed changes that an API has yet to see
        self.replays = self.misses = 0
        self._lock = threading.Lock()
        self._save()

    def respond(self, name: str, request: Request) -> tuple[Reply, str]:
        """The reply, and where it came from: "replayed" or "live"."""
        with self._lock:
            return self._respond(name, request)

    def _respond(self, name: str, request: Request) -> tuple[Reply, str]:
        api, known = self.apis[name], False
        if api.keeps_time:
            api.tick()
            self.states.pop(name, None)
        url, body = _hidden(request.url.encode(), api.secrets).decode(), _hidden(request.body, api.secrets)
        if self.record or (request.method, url, body) in self._ever_asked:
            asked = _recorded(replace(request, url=url, body=body), self._state(name))
            known = self.cassette.can_play_response_for(asked)
        if known and not self.record:
            reply, state = _reply(self.cassette.play_response(asked))
            if state != self.states[name]:
                self.owed[name].append(request)
            if api.keeps_time:  # it must see a token request when it happens, to know when the token ends
                self._settle(name)
            self.states[name] = state
            self.replays += 1
            return replace(reply, body=_revealed(reply.body, api.secrets)), "replayed"
        self._settle(name)
        timed = api.rate_limit is not None
        reply = api.respond(request)
        self.states.pop(name, None)
        if not (timed or reply.tail):  # no recording can stand for real time, or hold a large file
            self.misses += 1
            if self.record and not known:
                hidden = replace(reply, body=_hidden(reply.body, api.secrets))
                self.cassette.append(asked, _response(hidden, self._state(name)))
                self._save()
        return reply, "live"

    def _settle(self, name: str) -> None:
        for earlier in self.owed.pop(name, []):
            self.apis[name].respond(earlier)

    def _state(self, name: str) -> str:
        """The digest of an API's state. That reads all of it, so it is taken only when a recording might match."""
        if name not in self.states:
            self.states[name] = self.apis[name].state_digest()
        return self.states[name]

    def _save(self) -> None:
        if self.record:
            content = {"requests": self.cassette.requests, "responses": self.cassette.responses}
            FilesystemPersister.save_cassette(self.path, content, yamlserializer)


def _digest(secret: str) -> bytes:
    return b"sha256-" + hashlib.sha256(secret.encode()).hexdigest()[:16].encode()


def _hidden(content: bytes, secrets: list[str]) -> bytes:
    for secret in secrets:
        if secret.encode() in content:
            content = content.replace(secret.encode(), _digest(secret))
    return content


def _revealed(content: bytes, secrets: list[str]) -> bytes:
    for secret in secrets if b"sha256-" in content else ():
        content = content.replace(_digest(secret), secret.encode())
    return content


def _recorded(request: Request, state: str) -> Any:
    headers = {name: value for name, value in sorted(request.headers.items()) if name not in INCIDENTAL}
    if "authorization" in headers:
        headers["authorization"] = "sha256:" + hashlib.sha256(headers["authorization"].encode()).hexdigest()[:16]
    return Recorded(request.method, request.url, request.body, {**headers, STATE: state})


def _response(reply: Reply, state: str) -> dict[str, Any]:
    notes = {
        STATE: state,
        "practice-delay": reply.delay,
        "practice-dropped": reply.dropped,
        "practice-planned": reply.planned,
    }
    headers = reply.headers | {name: str(value) for name, value in notes.items() if value}
    return {
        "status": {"code": reply.status, "message": phrase(reply.status)},
        "headers": {name: [value] for name, value in headers.items()},
        "body": {"string": reply.body},
    }


def _reply(response: dict[str, Any]) -> tuple[Reply, str]:
    headers = {name: values[0] for name, values in response["headers"].items()}
    state, delay = headers.pop(STATE), float(headers.pop("practice-delay", 0))
    dropped, planned = (bool(headers.pop(f"practice-{name}", "")) for name in ("dropped", "planned"))
    return Reply(response["status"]["code"], headers, response["body"]["string"], delay, dropped, planned), state
