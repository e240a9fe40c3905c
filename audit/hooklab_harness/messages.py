"""One HTTP request and one reply, as plain values."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Protocol
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Request:
    method: str
    url: str
    headers: dict[str, str] = field(default_factory=dict)  # names in lower case
    body: bytes = b""

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def path(self) -> str:
        """The path as it was sent, still percent-encoded."""
        return urlsplit(self.url).path

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.url).query, keep_blank_values=True))

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")

    @property
    def form(self) -> dict[str, str]:
        """The fields of a form body; empty for any other kind of body."""
        is_form = self.media_type == "application/x-www-form-urlencoded"
        return dict(parse_qsl(self.text, keep_blank_values=True)) if is_form else {}

    @property
    def json(self) -> Any:
        """The parsed body, or None when it is not JSON."""
        try:
            return json.loads(self.body, parse_constant=_refuse_constant)
        except (ValueError, RecursionError):
            return None


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


class Tail(Protocol):
    """More of a body, made as it is sent. Its length is in bytes."""

    def __iter__(self) -> Iterator[bytes]: ...

    def __len__(self) -> int: ...


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str] = field(default_factory=dict)  # a newline parts the values of a repeated one
    body: bytes = b""
    delay: float = 0  # seconds to hold the reply back
    dropped: bool = False  # close the connection instead of sending the reply
    planned: bool = False  # a fault that someone asked for
    tail: Tail = ()  # it needs a Content-Length in the headers. One that promises more cuts the reply short

    @property
    def json(self) -> Any:
        return json.loads(self.body)


def json_reply(data: Any, status: int = 200, headers: dict[str, str] | None = None) -> Reply:
    body = json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace")
    return Reply(status, {"Content-Type": "application/json", **(headers or {})}, body)


def phrase(status: int) -> str:
    """The standard words for a status code, such as "Not Found"."""
    return next((known.phrase for known in HTTPStatus if known == status), "Overloaded" if status == 529 else "Error")
