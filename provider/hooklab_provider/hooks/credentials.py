"""What authenticates a request, and how long it lasts."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from urllib3 import make_headers

from hooklab_provider.exceptions import ApiError


@dataclass(frozen=True)
class Credentials:
    """The headers that authenticate a request, and how many seconds they last."""

    headers: dict[str, str] = field(repr=False)
    lifetime: float = field(default=math.inf, compare=False)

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
    def from_token_reply(cls, reply: Any) -> Self:
        """The Bearer token in the JSON from an OAuth token endpoint. `expires_in` may be missing, or a string."""
        if not isinstance(reply, dict):
            raise ApiError("The token reply is not a JSON object, so it has no access_token.")
        token = reply.get("access_token")
        if not (token and isinstance(token, str)):
            raise ApiError(f"The token reply has no access_token. Its fields are {list(reply)}.")
        return cls.bearer(token, reply.get("expires_in"))
