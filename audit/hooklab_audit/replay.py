"""The recorded service, played back for one run of the job, with whatever faults that run has planned."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from hooklab_audit.cassette import Interaction, Recording, origin
from hooklab_audit.harness.faults import Unreliable, phrase
from hooklab_audit.harness.messages import Refusal, Reply, Request, json_reply
from hooklab_audit.harness.secrets import carried, found_in, in_value
from hooklab_audit.harness.secrets.names import is_distinctive
from hooklab_audit.harness.wire import Exchange
from hooklab_audit.scrubbing import MADE_UP, is_made_up
from hooklab_audit.stage import STRANGER


@dataclass(frozen=True)
class Step:
    exchange: Exchange
    index: int | None  # of the recorded interaction that the request stands for
    landed: bool  # whether the service did the work


class Replay(Unreliable):
    def __init__(self, recording: Recording, clock: Callable[[], float], secrets: set[str]) -> None:
        super().__init__(clock)
        self.interactions, self.steps = recording.interactions, list[Step]()
        self.secrets = set(secrets)  # and those that the job turns out to send, or is given
        self.tokens: list[str] = []
        self.twists: dict[int, str] = {}  # by step: "expired token", "redirect" or "answer cut short"
        self.stray_link: tuple[int, str] | None = None  # an interaction, and the URL in its reply to point elsewhere
        self._expired: set[str] = set()
        self._landed: set[int] = set()
        self._keys: dict[str, int] = {}
        self._lured_from = ""
        parameters = (pair for each in self.interactions for pair in each.request.query.items())
        self._scrubbed_parameters = {name for name, value in parameters if is_made_up(value)}

    def respond(self, request: Request) -> Reply:
        twist, at = self.twists.get(len(self.steps)), self._clock()
        for name, value in request.headers.items():
            if name != "cookie":
                self.secrets.update(filter(is_distinctive, in_value(name, value)))
        if twist == "expired token":
            self._expired = set(self.tokens)
        index, landed = self._match(request), []

        def work() -> Reply:
            if index is None:
                return json_reply({"error": "This request is not in the recording."}, 501)
            if carried(request, self._expired) and not self.interactions[index].token_field:
                return replace(_refuse(Refusal(401, "")), planned=True)
            if twist == "redirect":
                return Reply(
                    302 if request.method == "GET" else 307, {"Location": self._lure(request.url)}, planned=True
                )
            landed.append(index)
            reply = self._recorded(index)
            return _cut(reply) if twist == "answer cut short" else reply

        reply = self.disturb(request, work, _refuse)
        if twist != "answer cut short":  # its retry gets this answer again, not a later one from the same URL
            self._landed.update(landed)
        if index is not None and (key := idempotency_key(request)):
            self._keys[key] = index
        self.steps.append(Step(Exchange(request, reply, "replayed", at), index, bool(landed)))
        return reply

    def _match(self, request: Request) -> int | None:
        """By method and URL; then by body if that tells them apart, and in order. The last can be asked for again."""
        url = self._lured_from + _target(request.url) if request.host == STRANGER else request.url
        private = {name for name, value in request.query.items() if found_in(value, self.secrets)}
        private |= self._held_by_the_job(request)
        found = [
            index
            for index, each in enumerate(self.interactions)
            if each.request.method == request.method and address(each.request.url, private) == address(url, private)
        ]
        if self._keys.get(idempotency_key(request)) in found:
            return self._keys[idempotency_key(request)]
        found = [index for index in found if _content(self.interactions[index].request) == _content(request)] or found
        return next((index for index in found if index not in self._landed), found[-1] if found else None)

    def _held_by_the_job(self, request: Request) -> set[str]:
        """Returns the query parameters whose real value the job holds itself, where the recording has a made-up one."""
        real = {name: value for name, value in request.query.items() if not is_made_up(value)}
        held = {name: value for name, value in real.items() if name in self._scrubbed_parameters}
        self.secrets.update(filter(is_distinctive, held.values()))
        return set(held)

    def _recorded(self, index: int) -> Reply:
        interaction = self.interactions[index]
        reply = interaction.reply
        if interaction.token_field:  # each is new, so that an old one can be refused
            self.tokens.append(token := f"{MADE_UP}token-{len(self.tokens):03}")
            self.secrets.add(token)
            others = {name: value for name, value in interaction.data.items() if name != interaction.token_field}
            self.secrets.update(filter(is_distinctive, in_value("", json.dumps(others))))
            reply = replace(reply, body=json.dumps(interaction.data | {interaction.token_field: token}).encode())
        if self.stray_link and self.stray_link[0] == index:
            link = self.stray_link[1]
            lure = self._lure(urljoin(interaction.request.url, link))
            headers = {name: value.replace(link, lure) for name, value in reply.headers.items()}
            body = json.dumps(interaction.data).replace(json.dumps(link), json.dumps(lure)).encode()
            reply = replace(reply, headers=headers, body=reply.body if interaction.data is None else body, planned=True)
        return reply

    def _lure(self, url: str) -> str:
        """The same URL on a stranger's host, which answers as the service would."""
        parts = urlsplit(url)
        self._lured_from = f"{parts.scheme}://{parts.netloc}"
        return f"{parts.scheme}://{STRANGER}{_target(url)}"


def address(url: str, without: set[str]) -> tuple[Any, ...]:
    parts = urlsplit(url)
    query = sorted(pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] not in without)
    return origin(url), unquote(parts.path) or "/", query


def leads_to(link: str, url: str) -> bool:
    """Whether a request could have come from this link. A client may add to its query."""
    *place, query = address(link, set())
    *asked_place, asked_query = address(url, set())
    return place == asked_place and set(query) <= set(asked_query)


def links(interaction: Interaction) -> Iterator[str]:
    """Everything in a reply that could be a URL to follow."""
    for name, value in interaction.reply.headers.items():
        if name.lower() == "link":
            yield from (piece.partition(">")[0] for piece in value.split("<")[1:])
        elif value.startswith(("/", "http://", "https://")):
            yield value
    yield from (text for text in _texts(interaction.data) if "/" in text or "?" in text)


def idempotency_key(request: Request) -> str:
    fields = request.json if isinstance(request.json, dict) else request.form
    return next((str(value) for name, value in (fields | request.headers).items() if "idempoten" in name.lower()), "")


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _texts(item)


def _target(url: str) -> str:
    return urlsplit(url)._replace(scheme="", netloc="").geturl()


def _content(request: Request) -> Any:
    with suppress(ValueError):
        return json.loads(request.body)
    return request.body


def _cut(reply: Reply) -> Reply:
    headers = reply.headers | {"Content-Length": str(len(reply.body))}
    return replace(reply, headers=headers, body=reply.body[: len(reply.body) // 2], planned=True)


def _refuse(refusal: Refusal) -> Reply:
    if refusal.status == 401:
        return json_reply({"error": "invalid_token"}, 401, {"WWW-Authenticate": 'Bearer error="invalid_token"'})
    return json_reply({"error": phrase(refusal.status)}, refusal.status)
