"""How an API says that a request failed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

from hooklab.drills.styles import Style
from hooklab.practice.faults import Refusal
from hooklab_harness.messages import Reply, json_reply, phrase

if TYPE_CHECKING:
    from hooklab.drills.drill import Drill

Json = dict[str, Any]
CODES = {400: "invalid_request", 401: "unauthorized", 403: "forbidden", 404: "not_found", 429: "rate_limited"}
IN_A_200 = (400, 403, 404)  # in the styles that do this; the others come from the gateway


class Errors(Style, ABC):
    is_in_200: ClassVar[bool] = False
    envelope: ClassVar[Json] = {}  # what every successful body starts with
    docs = "A request that fails gets an error status code, and a JSON body that explains it."
    hint = "Raise an exception in `_send` unless `response.ok`. In `get_record`, catch only the `404`."
    lesson = ("06", "Raise errors that explain themselves")
    # The model answer's tests, of a response and of an ApiError.
    failed: ClassVar[str] = "not response.ok"
    missing: ClassVar[str] = "error.status_code == 404"

    @classmethod
    def fits(cls, drill: Drill) -> bool:
        return not drill.is_graphql

    @abstractmethod
    def body(self, code: str, message: str, details: Json) -> Json: ...

    def spelt(self, code: str) -> str:
        return code

    def status(self, status: int) -> int:
        """The status code with which the API really sends this kind of error."""
        return 200 if self.is_in_200 and status in IN_A_200 else status

    def reply(self, refusal: Refusal, **details: Any) -> Reply:
        code = refusal.code or CODES.get(refusal.status, "server_error" if refusal.status >= 500 else "invalid_request")
        body = self.body(self.spelt(code), refusal.message or f"{phrase(refusal.status)}.", details)
        return json_reply(body, self.status(refusal.status), refusal.headers)


class ErrorObject(Errors):
    def body(self, code: str, message: str, details: Json) -> Json:
        return {"error": {"code": code, "message": message}}


class ErrorList(Errors):
    def body(self, code: str, message: str, details: Json) -> Json:
        return {"errors": [{"type": code, "detail": message}]}


class FlatError(Errors):
    def body(self, code: str, message: str, details: Json) -> Json:
        return {"reason": code, "description": message}


class ErrorIn200(Errors):
    is_hard = is_in_200 = True
    envelope = {"ok": True}
    docs = """Always read `ok`. Most errors come with the status code `200`, `"ok": false`, and a code in `error`."""
    hint = "A `200` can be an error. Raise in `_send` if the body has an error code, and catch only `{{ s.gone }}`."
    lesson = ("06", "An error inside a 200")
    helpers = """
        def error_code(response):
            return response.json().get("error") if response.ok else None"""
    failed = "not response.ok or error_code(response)"
    missing = 'error_code(error.response) == "{{ s.gone }}"'

    @property
    def gone(self) -> str:
        return self.spelt(CODES[404])

    def body(self, code: str, message: str, details: Json) -> Json:
        return {"ok": False, "error": code, "message": message, **details}


class GraphQLErrors(ErrorIn200):
    envelope: ClassVar[Json] = {}
    docs = """Always look for `errors` in the body. Most errors come with the status code `200`, and each has a code in
        `extensions.code`."""
    lesson = ("20", "GraphQL errors inside a 200")
    helpers = """
        def error_code(response):
            errors = response.json().get("errors") if response.ok else None
            return errors[0]["extensions"]["code"] if errors else None"""

    @classmethod
    def fits(cls, drill: Drill) -> bool:
        return drill.is_graphql

    def spelt(self, code: str) -> str:
        return code.upper()

    def body(self, code: str, message: str, details: Json) -> Json:
        return {"errors": [{"message": message, "extensions": {"code": code, **details}}]}
