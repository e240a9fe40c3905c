"""Writing a file whole, or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from uuid import uuid4

from airflow.sdk import ObjectStoragePath


@contextmanager
def whole_file(target: ObjectStoragePath) -> Iterator[IO[bytes]]:
    """A temporary file to write in. It becomes `target` only if the block ends without an error."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.move(target)
    finally:
        draft.unlink(missing_ok=True)
