"""A drill's API: a practice API whose endpoints follow the drill's styles."""

import base64
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import unquote

from hooklab.drills import graphql_endpoint
from hooklab.drills.drill import Drill
from hooklab.practice import DRILL, DRILL_HOST
from hooklab.practice.api import LESSON_SEED, Api
from hooklab.practice.faults import Refusal, control
from hooklab_harness.messages import Reply, Request, json_reply

Json = dict[str, Any]
RATE_LIMIT = 600  # requests in a minute
FIRST_RECORD_AT = datetime(2026, 9, 1, 8, tzinfo=UTC)


class DrillApi(Api):
    name, host = DRILL, DRILL_HOST

    def __init__(self, drill: Drill, seed: int = LESSON_SEED, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(seed, clock)
        self.drill = drill
        self.now: Callable[[], float] = lambda: time.time()  # looked up each time, since a check moves it
        self.login = f"id_{self.digest('login')[:12]}" if drill.auth.login else ""
        self.password = f"sk_{self.digest('password')[:28]}"
        self.tokens: dict[str, float] = {}  # each access token, and when it expires
        self.created: dict[str, Json] = {}  # by idempotency key
        self.records: list[Json] = []
        for number in range(2 * drill.max_page + 2 + int(self.digest("count"), 16) % 5):
            self._add(self.made_up_fields(number), self._one_of(drill.subject.states, "status", number))
        self.recover()

    @property
    def credentials(self) -> dict[str, str]:
        auth = self.drill.auth
        return ({auth.login: self.login} if auth.login else {}) | {auth.password: self.password}

    @property
    def secrets(self) -> list[str]:
        as_basic = base64.b64encode(f"{self.password}:".encode()).decode()
        as_client = base64.b64encode(f"{self.login}:{self.password}".encode()).decode()
        return [self.password, as_basic, as_client, *self.tokens]

    @property
    def connections(self) -> dict[str, dict[str, str]]:
        return {self.name: {"password": self.password} | ({"login": self.login} if self.login else {})}

    @property
    def conn_type(self) -> str:
        return "http"

    @control
    def recover(self) -> None:
        """Cancel every planned fault and the revocation, and go back to the documented rate limit."""
        super().recover()
        self.limit_rate(RATE_LIMIT, per=60)

    def digest(self, *parts: object) -> str:
        return super().digest(self.drill.name, *parts)

    def cursor(self, start: int) -> str:
        return self.digest("cursor", start)[:14]

    def allowance(self) -> tuple[int, float]:
        """The requests that are left under the rate limit, and the seconds until it resets."""
        budget, seconds = self.rate_limit or (RATE_LIMIT, 60)
        closes, spent = self.window
        return (budget - spent, closes - self._clock()) if self._clock() < closes else (budget, seconds)

    def made_up_fields(self, number: int) -> Json:
        return {name: self._one_of(values, name, number) for name, values in self.drill.subject.fields.items()}

    # What REST and GraphQL share

    def find(self, id: str) -> Json:
        for record in self.records:
            if record[self.drill.id_field] == id:
                return record
        raise Refusal(404, f"There is no {self.drill.noun} with this id.")

    def create(self, request: Request, given: Json) -> Json:
        repeats, fields = self.drill.repeats, dict(given)
        key = fields.pop(repeats.field, None) if repeats.field else request.headers.get(repeats.header.lower())
        for name in {**self.drill.subject.fields, **fields}:
            if name not in self.drill.subject.fields:
                raise Refusal(400, f"There is no field {name} that you can set.")
            if not (isinstance(fields.get(name), str) and fields[name]):
                raise Refusal(400, f"{name} is required, and must be a string that is not empty.")
        if earlier := self.created.get(str(key)):
            if earlier | fields != earlier:
                raise Refusal(400, f"You have already used this value of {repeats.place} for another request.")
            return earlier
        record = self._add(fields, self.drill.subject.states[0])
        if key:
            self.created[str(key)] = record
        return record

    # HTTP

    def respond(self, request: Request) -> Reply:
        """Answer a request. Every 429, planned or real, leaves in this API's own style."""
        reply = super().respond(request)
        if reply.status == 429:
            asked = reply.headers.get("Retry-After", "")
            return replace(self.drill.limit.refusal(self, int(asked) if asked.isdecimal() else 1), planned=True)
        return replace(reply, headers=reply.headers | self.drill.limit.headers(self))

    def authenticate(self, request: Request) -> None:
        self.drill.auth.verify(self, request)
        if self.revoked:
            raise Refusal(401, "These credentials have been revoked.")

    def refuse(self, refusal: Refusal) -> Reply:
        return self.drill.errors.reply(refusal)

    def work(self, request: Request) -> Reply:
        if reply := self.drill.auth.intercept(self, request):
            return replace(reply, planned=self.revoked)
        try:
            self.authenticate(request)
            self.spend(1)
            return self._endpoint(request)
        except Refusal as refusal:
            return replace(self.refuse(refusal), planned=self.revoked)

    def _endpoint(self, request: Request) -> Reply:
        drill = self.drill
        folder, _, id = request.path.rpartition("/")
        is_list, is_one = request.path == f"/{drill.path}", folder == f"/{drill.path}" and not drill.is_graphql
        if is_list and request.method == "POST" and drill.is_graphql:
            return graphql_endpoint.respond(self, request)
        if is_list and request.method == "POST":
            return self._one(self.create(request, drill.body.fields_in(request)), 200 if drill.errors.envelope else 201)
        if is_list and request.method == "GET" and not drill.is_graphql:
            body, headers = drill.pagination.serve(self, request.url.partition("?")[0], request.query)
            return json_reply(drill.errors.envelope | body, headers=headers)
        if is_one and request.method == "GET":
            return self._one(self.find(unquote(id)), 200)
        if not (is_list or is_one):
            raise Refusal(404, f"There is nothing at {request.path}.", "unknown_path")
        list_methods = ["POST"] if drill.is_graphql else ["GET", "POST"]
        raise self.unrouted(request, list_methods if is_list else ["GET"])

    def _one(self, record: Json, status: int) -> Reply:
        key = self.drill.record_key
        return json_reply(self.drill.errors.envelope | ({key: record} if key else record), status)

    def _add(self, fields: Json, status: str) -> Json:
        number = len(self.records)
        id = f"{self.drill.noun[:3]}_{self.digest('id', number)[:10]}"
        created_at = f"{FIRST_RECORD_AT + timedelta(hours=7 * number):%Y-%m-%dT%H:%M:%SZ}"
        self.records.append({self.drill.id_field: id, **fields, "status": status, "created_at": created_at})
        return self.records[-1]

    def _one_of(self, values: tuple[str, ...], *what: object) -> str:
        return values[int(self.digest(*what), 16) % len(values)]
