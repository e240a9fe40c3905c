"""A download gives the whole file, or leaves the old one."""

import gzip
import random
import zlib

import pytest
from airflow.sdk import ObjectStoragePath

from hooklab_provider.exceptions import IncompleteResult
from hooklab_provider.hooks import downloads
from hooklab_provider.hooks.base import JsonApiHook

CONTENT = random.Random(0).randbytes(500) + b"row\n" * 2000
PACKED = gzip.compress(CONTENT)
GZIP = {"Content-Encoding": "gzip"}


@pytest.fixture
def download(service, tmp_path):
    """Download a reply over an old file. Returns the files in the folder, and the error, if any."""
    hook = JsonApiHook(service.connection())

    def run(reply, size=None):
        service.replies, error = [reply], None
        (tmp_path / "file").write_bytes(b"old")
        try:
            hook.download("file", ObjectStoragePath(str(tmp_path / "file")), size)
        except IncompleteResult as raised:
            error = raised
        return [path.read_bytes() for path in tmp_path.iterdir()], error

    return run


@pytest.mark.parametrize("chunk", [1, 7, 100, downloads.CHUNK])
@pytest.mark.parametrize(
    "coding, body",
    [
        ("identity", CONTENT),
        ("gzip", PACKED),
        ("X-Gzip", gzip.compress(CONTENT[:900]) + gzip.compress(CONTENT[900:])),
        ("deflate", zlib.compress(CONTENT)),
        ("gzip, gzip", gzip.compress(PACKED)),
    ],
    ids=["plain", "gzip", "two streams", "deflate", "twice"],
)
def test_a_whole_file_is_saved_whichever_size_the_api_gave(download, monkeypatch, chunk, coding, body):
    monkeypatch.setattr(downloads, "CHUNK", chunk)
    for size in (None, len(CONTENT), len(body)):
        assert download((200, body, {"Content-Encoding": coding}), size) == ([CONTENT], None)


def test_a_gzip_file_with_no_content_encoding_stays_compressed(download):
    assert download((200, PACKED, {"Content-Type": "application/gzip"})) == ([PACKED], None)


@pytest.mark.parametrize(
    "reply, size, cause",
    [
        ((202, b""), None, "answered 202"),
        ((204, b""), None, "answered 204"),
        ((206, b"half", {"Content-Range": "bytes 0-3/8"}), None, "answered 206"),
        ((200, b"half"), 8, "8 bytes, and 4 arrived"),
        ((200, PACKED, GZIP), 8, "has 8 bytes"),
        ((200, PACKED[:-8] + bytes(8), GZIP), None, "damaged"),
        *(((200, PACKED[:end], GZIP), None, "before its end") for end in (0, 5, 300, -8, -1)),
        ((200, PACKED + PACKED[:300], GZIP), None, "before its end"),
    ],
)
def test_anything_less_leaves_the_old_file(download, reply, size, cause):
    files, error = download(reply, size)
    assert files == [b"old"] and cause in str(error)


def test_credentials_do_not_follow_a_download_to_another_origin(download, service, serve):
    storage = serve()
    storage.replies = [(200, CONTENT)]
    assert download((302, b"", {"Location": f"{storage.url}/file"})) == ([CONTENT], None)
    assert "Authorization" in service.seen[0].headers and "Authorization" not in storage.seen[0].headers
