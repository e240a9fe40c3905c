"""What authenticates a request, and how long it lasts."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from requests import PreparedRequest
from urllib3 import make_headers

from hooklab_provider.exceptions import ApiError


@dataclass(frozen=True)
class Credentials:
    """What authenticates a request, and for how many seconds. Make one from headers, or with a class method."""

    headers: dict[str, str] = field(repr=False)
    lifetime: float = field(default=math.inf, compare=False)
    query: dict[str, str] = field(default_factory=dict, repr=False)
    sign: Callable[[PreparedRequest], object] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for name, value in self.headers.items():
            if not (value.isascii() and value.isprintable()):
                raise ValueError(f"The credentials for the header {name} must be plain ASCII, on one line.")

    @classmethod
    def bearer(cls, token: str, lifetime: float | str | None = math.inf) -> Self:
        """A Bearer token. Unless `lifetime` is a number above zero, the token is kept until the API refuses it."""
        seconds = math.inf
        with suppress(TypeError, ValueError):
            seconds = float(lifetime or math.inf)
        return cls({"Authorization": f"Bearer {token}"}, seconds if seconds > 0 else math.inf)

    @classmethod
    def basic(cls, user: str, password: str) -> Self:
        return cls({"Authorization": make_headers(basic_auth=f"{user}:{password}")["authorization"]})

    @classmethod
    def in_query(cls, name: str, key: str) -> Self:
        """A key in a query parameter. Prefer a header if the API takes one, since URLs end up in logs."""
        return cls({}, query={name: key})

    @classmethod
    def signing(cls, sign: Callable[[PreparedRequest], object]) -> Self:
        """A function, or an auth class of requests', that signs the finished request. It runs for each attempt."""
        return cls({}, sign=sign)

    @classmethod
    def from_token_reply(cls, reply: Any) -> Self:
        """The Bearer token in the JSON from an OAuth token endpoint. `expires_in` may be missing, or a string."""
        if not isinstance(reply, dict):
            raise ApiError("The token reply is not a JSON object, so it has no access_token.")
        token = reply.get("access_token")
        if not (token and isinstance(token, str)):
            raise ApiError(f"The token reply has no access_token. Its fields are {list(reply)}.")
        return cls.bearer(token, reply.get("expires_in"))

    def add_to(self, request: PreparedRequest) -> None:
        request.headers.update(self.headers)
        if self.query:
            present = parse_qs(urlsplit(request.url or "").query)  # a next link may repeat the key
            request.prepare_url(request.url, {name: key for name, key in self.query.items() if name not in present})
        if self.sign:
            self.sign(request)
