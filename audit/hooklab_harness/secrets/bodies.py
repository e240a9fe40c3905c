"""Turns a body into text and back again, whether or not it is compressed."""

import codecs
import gzip
import zlib
from collections.abc import Callable
from contextlib import suppress

MAX_UNPACKED = 50_000_000  # bytes
GZIP = b"\x1f\x8b\x08"


def unpacked(body: bytes, limit: int = MAX_UNPACKED) -> bytes:
    """Returns up to `limit` bytes of what gzip or zlib packed in this body. Any other body is returned as it is."""
    content, rest = bytearray(), body
    with suppress(zlib.error):
        while rest and len(content) < limit:  # gzip files may be joined end to end
            unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
            content += unpacker.decompress(rest, limit - len(content))
            rest = unpacker.unused_data
    return bytes(content) or body


def text_of(body: bytes) -> str:
    """Returns a body as text. A byte that is not text becomes a lone surrogate."""
    return _decoded(unpacked(body))[0]


def edited(body: bytes, edit: Callable[[str], str]) -> bytes:
    """Returns a body with its text edited, and encoded and compressed as it was."""
    content = unpacked(body)
    text, encoding, errors = _decoded(content)
    if (new_text := edit(text)) == text:
        return body
    new_content = new_text.encode(encoding, errors)
    if content is body:
        return new_content
    return gzip.compress(new_content, mtime=0) if body.startswith(GZIP) else zlib.compress(new_content)


def _decoded(content: bytes) -> tuple[str, str, str]:
    utf16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(content[:2])
    encoding, errors = (utf16, "surrogatepass") if utf16 and len(content) % 2 == 0 else ("utf-8", "surrogateescape")
    return content.decode(encoding, errors), encoding, errors
