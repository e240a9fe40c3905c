"""Misbehaviour on demand, shared by every practice API."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from hooklab_harness.messages import Reply, Request, phrase

F = TypeVar("F", bound=Callable[..., Any])


class Refusal(Exception):
    """Raised by an endpoint to answer with an error. Each API wraps it in its own error body."""

    def __init__(self, status: int, message: str, code: str = "", headers: dict[str, str] | None = None) -> None:
        self.status, self.message, self.code, self.headers = status, message, code, headers or {}


def control(method: F) -> F:
    """Offer a method as `POST /_practice/<name>`, and so as `lab.<api>.<name>(...)`."""
    method.is_control = True  # type: ignore[attr-defined]
    return method


@dataclass
class Fault:
    times: int | None
    after: int
    only: str
    status: int = 0
    retry_after: int | str | None = None
    html: bool = False
    delay: float = 0
    dropped: bool = False
    lands: bool = False  # the request takes effect, whatever the client is told

    def __post_init__(self) -> None:
        if not (self.times is None or self.times >= 1) or self.after < 0 or not isinstance(self.only, str):
            raise ValueError("times must be 1 or more (or None), after must be 0 or more, and only must be a string")


class Unreliable:
    """A service that misbehaves on demand: it has a queue of planned faults, and an optional rate limit.

    Every planned fault takes `times` (None: until `recover()`), `after` (let this many requests
    through first) and `only` (count just the requests whose "METHOD /path" contains this string).
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.faults: list[Fault] = []
        self.revoked = False
        self.rate_limit: tuple[int, float] | None = None
        self.window: tuple[float, int] = (-math.inf, 0)  # when it closes, and what it has spent

    @control
    def fail_next(
        self,
        status: int,
        *,
        retry_after: int | str | None = None,
        html: bool = False,
        lands: bool = False,
        times: int | None = 1,
        after: int = 0,
        only: str = "",
    ) -> None:
        """Answer with an error status: a gateway's HTML page if `html`, after doing the work if `lands`."""
        if not isinstance(status, int) or not 400 <= status <= 599:
            raise ValueError("status must be a whole number from 400 to 599")
        self.faults.append(Fault(times, after, only, status, retry_after, html, lands=lands))

    @control
    def slow_next(self, seconds: float, *, times: int | None = 1, after: int = 0, only: str = "") -> None:
        """Do the work at once, and answer late."""
        if not 0 < seconds <= 600:
            raise ValueError("seconds must be above 0 and at most 600")
        self.faults.append(Fault(times, after, only, delay=seconds, lands=True))

    @control
    def drop_next(self, *, times: int | None = 1, after: int = 0, only: str = "") -> None:
        """Close the connection without doing the work."""
        self.faults.append(Fault(times, after, only, dropped=True))

    @control
    def lose_next_answer(self, *, times: int | None = 1, after: int = 0, only: str = "") -> None:
        """Do the work, then close the connection without answering."""
        self.faults.append(Fault(times, after, only, dropped=True, lands=True))

    @control
    def revoke_token(self) -> None:
        """Refuse the credentials that worked until now."""
        self.revoked = True

    @control
    def limit_rate(self, requests: int, per: float = 1) -> None:
        """Allow this many requests in each window of `per` seconds, then answer 429."""
        if requests < 1 or per <= 0:
            raise ValueError("requests must be 1 or more, and per must be above 0")
        self.rate_limit, self.window = (requests, per), (-math.inf, 0)

    @control
    def recover(self) -> None:
        """Cancel every planned fault, the revocation and the rate limit."""
        Unreliable.__init__(self, self._clock)

    def spend(self, cost: int) -> None:
        """Count a request against the rate limit, or refuse it."""
        if self.rate_limit is None:
            return
        (budget, seconds), now = self.rate_limit, self._clock()
        closes, spent = self.window if now < self.window[0] else (now + seconds, 0)
        if spent + cost > budget:
            raise Refusal(429, "", headers={"Retry-After": str(math.ceil(round(closes - now, 6)) or 1)})
        self.window = closes, spent + cost

    def disturb(self, request: Request, work: Callable[[], Reply], refuse: Callable[[Refusal], Reply]) -> Reply:
        """Answer by `work`, unless a planned fault is due."""
        fault = next((f for f in self.faults if f.only in f"{request.method} {request.path}"), None)
        if fault is None:
            return work()
        if fault.after:
            fault.after -= 1
            return work()
        if fault.times is not None:
            fault.times -= 1
            self.faults = [f for f in self.faults if f.times != 0]
        reply = work() if fault.lands else Reply(503)
        if fault.status:
            reply = _gateway_page(fault.status) if fault.html else refuse(Refusal(fault.status, ""))
            if fault.retry_after is not None:
                reply = replace(reply, headers={**reply.headers, "Retry-After": str(fault.retry_after)})
        return replace(reply, delay=fault.delay, dropped=fault.dropped, planned=True)


def _gateway_page(status: int) -> Reply:
    page = f"<html><body><h1>{status} {phrase(status)}</h1></body></html>"
    return Reply(status, {"Content-Type": "text/html"}, page.encode())
