"""The wire log: what was sent and answered, and the same with secrets masked."""

import re
from dataclasses import dataclass, field, replace

from hooklab_harness.messages import Reply, Request, phrase
from hooklab_harness.secrets import MASK, Secrets, bodies
from hooklab_harness.secrets.names import is_secret

# Every client adds these by itself. They vary with its version.
INCIDENTAL = {"host", "user-agent", "accept-encoding", "connection", "content-length"}


@dataclass(frozen=True)
class Exchange:
    request: Request
    reply: Reply
    source: str  # where the reply came from, such as "replayed" or "live"
    at: float  # seconds on the server's clock when the request arrived
    request_cut: int = 0  # bytes at the end of each body that were not kept
    reply_cut: int = 0
    secrets: tuple[str, ...] = field(default=(), repr=False, kw_only=True)  # to mask, if it is ever shown

    @property
    def outcome(self) -> str:
        """The answer in a few words, such as "404 Not Found"."""
        reply = self.reply
        if reply.dropped:
            return "no answer: the connection was closed"
        words = f"{reply.status} {phrase(reply.status)}" + (f", {reply.delay:g} s late" if reply.delay else "")
        is_cut = int(reply.headers.get("Content-Length", 0)) > len(reply.body) + len(reply.tail)
        return f"{words}, then the connection was closed" if is_cut else words


def masked(exchanges: list[Exchange], secrets: Secrets) -> list[Exchange]:
    """Returns copies that are safe to show. `secrets` learns those that the exchanges reveal."""
    for exchange in exchanges:
        secrets.learn_exchange(exchange.request, exchange.reply)
    return [_masked(exchange, secrets) for exchange in exchanges]


def _masked(exchange: Exchange, secrets: Secrets) -> Exchange:
    request, reply = exchange.request, exchange.reply

    def header(name: str, value: str) -> str:
        """Hides all of a secret header's value but its scheme, as in `Bearer ***`."""
        if is_secret(name, value, is_parameter=True):
            return re.sub(r"(?is)^(bearer |basic )?.*", rf"\1{MASK}", value, count=1)
        return value if name.lower() == "content-length" else secrets.hide_value(name, value)

    def body(content: bytes, content_type: str) -> bytes:
        return secrets.hide(bodies.text_of(content), content_type).encode(errors="replace")

    sent = {name: header(name, value) for name, value in request.headers.items() if name not in INCIDENTAL}
    received = {name: header(name, value) for name, value in reply.headers.items()}
    request = Request(request.method, secrets.hide_value("", request.url), sent, body(request.body, request.media_type))
    shown = replace(reply, headers=received, body=body(reply.body, reply.headers.get("Content-Type", "")))
    return replace(exchange, request=request, reply=shown)
