"""Saving a response's body, only if it is the whole file."""

import zlib
from collections.abc import Iterable, Iterator

import requests
from airflow.sdk import ObjectStoragePath

from hooklab_provider.exceptions import IncompleteResult
from hooklab_provider.files import whole_file

CHUNK = 1_000_000  # bytes
COMPRESSED = ("gzip", "x-gzip", "deflate")
GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


def save(response: requests.Response, target: ObjectStoragePath, size: int | None) -> None:
    """Write a streamed response to `target`, or raise and leave it as it was. `size` may be the compressed size."""
    if response.status_code not in (200, 203):  # a 202 means "not ready", and a 206 is one part
        raise IncompleteResult(f"The download answered {response.status_code}, which is not the whole file.")
    # urllib3 would decompress half a stream with no error. Without this header, it hands over the bytes as sent.
    codings = response.raw.headers.pop("Content-Encoding", "").lower().split(",")
    arrived = 0

    def received() -> Iterator[bytes]:
        nonlocal arrived
        for chunk in response.iter_content(CHUNK):
            arrived += len(chunk)
            yield chunk

    chunks = received()
    for coding in codings:
        if coding.strip() in COMPRESSED:
            chunks = _decompressed(chunks)
    with whole_file(target) as file:
        written = sum(map(file.write, chunks))
        if size is not None and int(size) not in (written, arrived):
            raise IncompleteResult(f"The file has {size} bytes, and {arrived} arrived.")


def _decompressed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The content of a compressed stream, a chunk at a time. Raises unless the stream reaches its end."""
    stream = zlib.decompressobj(GZIP_OR_ZLIB)
    try:
        for chunk in chunks:
            while chunk:
                if stream.eof:  # a gzip file may be several streams in a row
                    stream = zlib.decompressobj(GZIP_OR_ZLIB)
                yield stream.decompress(chunk, CHUNK)
                chunk = stream.unused_data if stream.eof else stream.unconsumed_tail
    except zlib.error as error:
        raise IncompleteResult(f"The compressed download is damaged. {error}") from error
    if not stream.eof:
        raise IncompleteResult("The compressed download stops before its end.")
