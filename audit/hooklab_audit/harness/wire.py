"""The wire log: what was sent and answered, and the same with secrets masked."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from hooklab_audit.harness.faults import phrase
from hooklab_audit.harness.messages import Reply, Request
from hooklab_audit.harness.spelling import SECRET_WORD, hidden

# Every client adds these by itself. They vary with its version, and no practice API reads them.
INCIDENTAL = {"host", "user-agent", "accept-encoding", "connection", "content-length"}
SECRET_NAME = rf"[\w-]*(?:{SECRET_WORD})[\w-]*"  # anywhere in the name: a display may hide too much


@dataclass(frozen=True)
class Exchange:
    request: Request
    reply: Reply
    source: str  # "replayed", "live", "check" or "watched"
    at: float  # seconds on the server's clock when the request arrived
    request_cut: int = 0  # bytes at the end of each body that were not kept
    reply_cut: int = 0

    @property
    def outcome(self) -> str:
        """The answer in a few words, such as "404 Not Found"."""
        reply = self.reply
        if reply.dropped:
            return "no answer: the connection was closed"
        words = f"{reply.status} {phrase(reply.status)}" + (f", {reply.delay:g} s late" if reply.delay else "")
        is_cut = int(reply.headers.get("Content-Length", 0)) > len(reply.body) + len(reply.tail)
        return words + ", then the connection was closed" * is_cut

    def masked(self, secrets: Iterable[str]) -> "Exchange":
        """A copy that is safe to show. An Authorization header keeps its scheme, as in `Bearer ***`."""
        request, reply, known = self.request, self.reply, list(secrets)

        def body(content: bytes) -> bytes:
            return mask(content.decode(errors="replace"), known).encode()

        def header(name: str, value: str) -> str:
            return mask_header(value) if re.fullmatch(SECRET_NAME, name) else mask(value, known)

        headers = {name: header(name, value) for name, value in request.headers.items() if name not in INCIDENTAL}
        request = Request(request.method, mask(request.url, known), headers, body(request.body))
        return replace(self, request=request, reply=replace(reply, body=body(reply.body)))


def mask_header(value: str) -> str:
    """Hide all of a header's value but its scheme."""
    return re.sub(r"(?is)^(bearer |basic )?.*", r"\1***", value, count=1)


def mask(text: str, secrets: Iterable[str]) -> str:
    """Hide these secrets, and any query, form or JSON field with a secret's name."""
    text = hidden(text, secrets)
    text = re.sub(rf'(?i)("{SECRET_NAME}"\s*:\s*")(?:[^"\\]|\\.)+', r"\1***", text)
    return re.sub(rf"(?i)((?:^|[?&]){SECRET_NAME}=)[^&\s\"]+", r"\1***", text)
