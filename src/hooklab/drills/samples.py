"""The sample requests and responses in a drill's docs. Each comes from calling the API."""

import json
from typing import Any
from urllib.parse import urlencode, urlsplit

from hooklab.drills.api import DrillApi
from hooklab.drills.drill import Drill
from hooklab.drills.styles.authentication import OAuthWithAudience
from hooklab_harness.messages import Reply, Request, phrase

Json = dict[str, Any]
WRITTEN_AT = 1_790_845_200  # 2026-10-01 09:00 UTC
SAMPLE_KEY = "6f1c2a9e-7b44-4d0b-9a35-c81e5d20f7b3"
WIDTH = 88


class Samples:
    """Calls an API with the records of the notebook's, a clock that stands still, and credentials like YOUR_API_KEY."""

    def __init__(self, drill: Drill) -> None:
        self._drill = drill
        self._api = api = DrillApi(drill, clock=lambda: 0)
        api.now = lambda: WRITTEN_AT
        api.login, api.password = (f"YOUR_{name.upper()}" for name in (drill.auth.login, drill.auth.password))
        self._fields = " ".join(drill.record_fields)

    def token(self) -> str:
        auth = self._drill.auth
        return self._exchange(auth.token_request(self._api)) if isinstance(auth, OAuthWithAudience) else ""

    def page(self) -> str:
        drill = self._drill
        if not drill.is_graphql:
            return self._exchange(self._request("GET", "?" + urlencode({drill.pagination.size: 2})))
        selection = f"nodes {{ {self._fields} }} pageInfo {{ hasNextPage endCursor }}"
        query = f"query ($after: String) {{ {drill.plural}(first: 2, after: $after) {{ {selection} }} }}"
        return self._exchange(self._graphql(query, {"after": None}))

    def record(self) -> str:
        return self._exchange(self._get(self._api.records[0][self._drill.id_field]))

    def create(self) -> str:
        drill, fields = self._drill, self._api.made_up_fields(-1)
        headers = {drill.repeats.header.lower(): SAMPLE_KEY} if drill.repeats.header else {}
        fields |= {drill.repeats.field: SAMPLE_KEY} if drill.repeats.field else {}
        if not drill.is_graphql:
            return self._exchange(self._request("POST", "", fields, headers))
        kind = drill.noun.title()
        query = f"mutation ($input: {kind}Input!) {{ create{kind}(input: $input) {{ {self._fields} }} }}"
        return self._exchange(self._graphql(query, {"input": fields}, headers))

    def not_found(self) -> str:
        return _block(_shown_reply(self._api.respond(self._get("unknown"))))

    def rate_limited(self) -> str:
        request = self._get("unknown")
        self._api.fail_next(429, retry_after=12)
        return _block(_shown_reply(self._api.respond(request)))

    def _get(self, id: str) -> Request:
        if not self._drill.is_graphql:
            return self._request("GET", f"/{id}")
        return self._graphql(f"query ($id: ID!) {{ {self._drill.noun}(id: $id) {{ {self._fields} }} }}", {"id": id})

    def _graphql(self, query: str, variables: Json, headers: Json | None = None) -> Request:
        return self._request("POST", "", {"query": query, "variables": variables}, headers)

    def _request(self, method: str, rest: str, fields: Json | None = None, headers: Json | None = None) -> Request:
        drill, url = self._drill, f"https://{self._api.host}/{self._drill.path}{rest}"
        if fields is None:
            return drill.auth.signed(self._api, Request(method, url))
        labelled = {"content-type": drill.body.media_type} | (headers or {})
        return drill.auth.signed(self._api, Request(method, url, labelled, drill.body.encoded(fields)))

    def _exchange(self, request: Request) -> str:
        url = urlsplit(request.url)
        start = f"{request.method} {url.path}{url.query and '?' + url.query}"
        headers = [f"{name.title()}: {value}" for name, value in request.headers.items()]
        sent = "\n".join([start, *headers, "", request.text])
        return f"{_block(sent)}\n\n{_block(_shown_reply(self._api.respond(request)))}"


def _shown_reply(reply: Reply) -> str:
    headers = [f"{name}: {value}" for name, value in reply.headers.items() if name != "Content-Type"]
    return "\n".join([f"{reply.status} {phrase(reply.status)}", *headers, "", _laid_out(reply.json)])


def _laid_out(value: Any, indent: str = "") -> str:
    """JSON, on one line wherever that fits."""
    flat, inner = json.dumps(value, ensure_ascii=False), f"{indent}  "
    if len(indent + flat) <= WIDTH - 14 or not isinstance(value, dict | list):
        return flat
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
    members = (f'{inner}"{name}": {_laid_out(item, inner)}' for name, item in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"


def _block(text: str) -> str:
    return f"```text\n{text.strip()}\n```"
