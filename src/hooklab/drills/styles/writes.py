"""How a new record is sent, and whether it may be sent twice."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import urlencode

from hooklab.drills.styles import Style
from hooklab.practice.faults import Refusal
from hooklab_harness.messages import Request

if TYPE_CHECKING:
    from hooklab.drills.drill import Drill

Json = dict[str, Any]


class Body(Style, ABC):
    media_type: ClassVar[str]
    argument: ClassVar[str]  # of requests
    hint = "Send the fields with `{{ s.argument }}=`. Return the record itself, without what is around it."

    @abstractmethod
    def encoded(self, fields: Json) -> bytes: ...

    @abstractmethod
    def decoded(self, request: Request) -> Any: ...

    def fields_in(self, request: Request) -> Json:
        fields = self.decoded(request)
        if request.media_type != self.media_type or not isinstance(fields, dict):
            raise Refusal(400, f"The body must hold named fields, as {self.media_type}.")
        return fields


class JsonBody(Body):
    media_type, argument = "application/json", "json"
    docs = "Send the fields as a JSON object."
    lesson = ("01", "Request bodies: JSON and forms")

    def encoded(self, fields: Json) -> bytes:
        return json.dumps(fields, ensure_ascii=False).encode()

    def decoded(self, request: Request) -> Any:
        return request.json


class FormBody(Body):
    media_type, argument = "application/x-www-form-urlencoded", "data"
    docs = "Send the fields as a form. We do not accept JSON here."
    lesson = ("06", "Send a form")

    @classmethod
    def fits(cls, drill: Drill) -> bool:
        return not drill.is_graphql

    def encoded(self, fields: Json) -> bytes:
        return urlencode(fields).encode()

    def decoded(self, request: Request) -> Any:
        return request.form


class Repeats(Style):
    """Where the idempotency key goes, if the API has one."""

    header = ""
    field = ""
    docs = """If a request to create {{ d.a_noun }} gets a `5xx` or no response, we may have created it. To make such a
        request safe to repeat, send a unique string, such as a UUID, in {{ s.place }}. When we see that string again,
        we return the same {{ d.noun }}, and do not create another. Use a new string for each new {{ d.noun }}: we
        refuse an old one with other fields."""
    hint = """Make one key with `str(uuid.uuid4())` in `create_record`, outside the retry loop, and send it in
        {{ s.place }}. Then the request is safe to retry."""
    lesson = ("08", "Idempotency keys")

    @property
    def place(self) -> str:
        return f"the `{self.header}` header" if self.header else f"the field `{self.field}`"

    @property
    def has_key(self) -> bool:
        return bool(self.header or self.field)


class NoKey(Repeats):
    docs = """Every request that we accept creates a new {{ d.noun }}. If yours gets a `5xx` or no response, we may have
        created it, so do not send that request again."""
    hint = "This API has no idempotency key. After a `5xx` or no response, `create_record` must raise, and not retry."
    lesson = ("08", "When a retry writes twice")


class IdempotencyKey(Repeats):
    header = "Idempotency-Key"


class OtherHeader(Repeats):
    is_hard = True

    def __init__(self, drill: Drill) -> None:
        super().__init__(drill)
        self.header = drill.pick("repeat header", ("X-Deduplication-Id", f"{drill.subject.vendor}-Request-Id"))


class KeyInBody(Repeats):
    is_hard = True

    def __init__(self, drill: Drill) -> None:
        super().__init__(drill)
        self.field = drill.pick("repeat field", ("client_request_id", "request_id", "dedupe_id"))
