"""A new project's memory while it loads a SQLite table from `hooklab apis` in another process."""

import runpy
import sys
import tempfile
import tracemalloc
from pathlib import Path
from urllib.parse import urlsplit

import requests
from bench.paging import practice_apis

from hooklab import scaffold
from hooklab.practice.billing.ledger import INVOICES
from hooklab.sandbox.environment import set_connection
from hooklab.scaffold.names import Names


def measure():
    with practice_apis() as apis, tempfile.TemporaryDirectory() as folder:
        scaffold.write(Path(folder), scaffold.files(Names.of("acme")))
        sys.path.append(folder)
        [task] = runpy.run_path(f"{folder}/dags/acme_load.py")["dag"].tasks
        api = apis["billing"]
        set_connection("acme_default", host=api["url"], login=api["client_id"], password=api["client_secret"])

        def add_rows(count):
            requests.post(f"{api['url']}/_practice/add_invoices", json={"count": count}).raise_for_status()

        def peak(rows):
            task.sqlite_file = f"{folder}/{rows}.db"
            tracemalloc.start()
            for number in range(
                urlsplit.cache_info().maxsize
            ):  # a long load fills this cache, so both start with it full
                urlsplit(f"{api['url']}/v1/invoices?limit=100&include_deleted=true&after_id=-{rows + number}")
            counts = task.execute({})
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            assert counts["upserted"] == rows
            return most / 1e6

        peak(INVOICES)  # which pays for the imports
        add_rows(2000 - INVOICES)
        small = peak(2000)
        add_rows(18_000)
        yield "Peak memory, a new project's load: 20,000 rows / 2,000", peak(20_000), small, "MB", 1.2
