"""How an API says "too many requests", and how long to wait."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from hooklab.drills.styles import Style
from hooklab.practice.faults import Refusal
from hooklab_harness.messages import Reply

if TYPE_CHECKING:
    from hooklab.drills.api import DrillApi
    from hooklab.drills.drill import Drill

MESSAGE = "You have sent too many requests."


class RateLimit(Style, ABC):
    status: ClassVar[int] = 429
    lesson = ("08", "Rate limits and Retry-After")
    # The model answer's code: whether an ApiError is the rate limit, and the seconds that it asks for.
    reached: ClassVar[str] = "throttled(error.response)"
    seconds: ClassVar[str] = "seconds_asked(error.response)"

    @abstractmethod
    def refusal(self, api: DrillApi, seconds: int) -> Reply:
        """The response that asks the client to wait."""

    @property
    def code(self) -> str:
        return self.drill.errors.spelt("rate_limited")

    def headers(self, api: DrillApi) -> dict[str, str]:
        """What every other response says about the limit."""
        return {}


class RetryAfter(RateLimit):
    docs = "A request over the limit gets a `429`. Its `Retry-After` header says how many seconds to wait."
    hint = "After a `429`, wait at least as many seconds as `Retry-After` says. Then send again, even a `POST`."
    reached = "error.status_code == 429"
    seconds = 'int(error.response.headers.get("Retry-After", 0))'

    def refusal(self, api: DrillApi, seconds: int) -> Reply:
        return self.drill.errors.reply(Refusal(429, MESSAGE, headers={"Retry-After": str(seconds)}))


class ResetHeader(RateLimit):
    is_hard = True
    docs = """`X-RateLimit-Remaining` is the number of requests that you have left, and `X-RateLimit-Reset` is the Unix
        time, in seconds, at which you get more. A request over the limit gets a `{{ s.status }}`, with
        `X-RateLimit-Remaining: 0`.{% if s.status == 403 %} Any other `403` is not a rate limit.{% endif %}"""
    hint = """The rate limit is a `{{ s.status }}` with `X-RateLimit-Remaining: 0`. `X-RateLimit-Reset` is a time, and
        not a number of seconds: subtract `time.time()` from it."""
    lesson = ("20", "Rate-limit headers, and a 403 that is a rate limit")
    helpers = """
        def throttled(response):
            is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
            return response.status_code in (403, 429) and is_spent


        def seconds_asked(response):
            if not throttled(response):
                return 0
            return int(response.headers["X-RateLimit-Reset"]) - time.time()"""

    def refusal(self, api: DrillApi, seconds: int) -> Reply:
        reply = self.drill.errors.reply(Refusal(429, MESSAGE, headers=self._headers(api, 0, seconds)))
        return replace(reply, status=self.status)

    def headers(self, api: DrillApi) -> dict[str, str]:
        return self._headers(api, *api.allowance())

    def _headers(self, api: DrillApi, left: int, seconds: float) -> dict[str, str]:
        return {"X-RateLimit-Remaining": str(left), "X-RateLimit-Reset": str(math.ceil(api.now() + seconds))}


class ResetHeaderWith403(ResetHeader):
    status = 403


class ThrottleIn200(RateLimit):
    is_hard = True
    status = 200
    docs = """A request over the limit gets a `200`, with the error code `{{ s.code }}`. The error's `retry_in` says how
        many seconds to wait."""
    hint = "The rate limit is a `200` with the code `{{ s.code }}`. Wait for its `retry_in` seconds, and send again."
    lesson = ("20", "A rate limit inside a 200")
    helpers = """
        def throttled(response):
            return error_code(response) == "{{ s.code }}" or response.status_code == 429


        def seconds_asked(response):
            if error_code(response) != "{{ s.code }}":  # a gateway may send a plain 429
                return int(response.headers.get("Retry-After", 0))
            return response.json(){{ '["errors"][0]["extensions"]' if d.is_graphql }}["retry_in"]"""

    @classmethod
    def fits(cls, drill: Drill) -> bool:
        return drill.errors.is_in_200

    @property
    def code(self) -> str:
        return self.drill.errors.spelt("throttled")

    def refusal(self, api: DrillApi, seconds: int) -> Reply:
        reply = self.drill.errors.reply(Refusal(429, MESSAGE, "throttled"), retry_in=seconds)
        return replace(reply, status=self.status)
