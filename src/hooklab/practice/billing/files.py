"""An export's CSV file. It can be far larger than memory, since most of it is made as it is sent."""

import csv
import gzip
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from hooklab.practice.billing.ledger import Json

COLUMNS = ("id", "customer", "amount_cents", "updated_at")
ROWS_A_MEGABYTE = 20_000


@dataclass(frozen=True)
class Archive:
    """The first `size` bytes of an endless list of old invoices."""

    size: int

    def __iter__(self) -> Iterator[bytes]:
        for number, start in enumerate(range(0, self.size, len(_megabyte()))):
            yield _megabyte().replace(b"####", b"%04d" % number)[: self.size - start]

    def __len__(self) -> int:
        return self.size


def table(invoices: list[Json]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(invoices)
    return text.getvalue().encode()


def compressed(content: bytes, archive: Archive) -> bytes:
    """Compress a whole file with gzip, to the same bytes each time."""
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=1, mtime=0) as file:
        file.write(content)
        file.writelines(archive)
    return packed.getvalue()


@cache
def _megabyte() -> bytes:
    return b"".join(b"9####%05d,Archive Ltd,12500,2019-01-01T00:00:00Z\n" % row for row in range(ROWS_A_MEGABYTE))
