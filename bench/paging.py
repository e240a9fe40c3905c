"""NotionHook against notion-client, both reading from `hooklab apis` in another process."""

import json
import os
import subprocess
import sys
import time
import tracemalloc
from contextlib import contextmanager
from statistics import median

import requests
from notion_client import Client
from notion_client.helpers import iterate_paginated_api

from hooklab.network.routing import proxy_exceptions
from hooklab.practice.notion import Notion
from hooklab.sandbox import home
from hooklab.sandbox.environment import set_connection


def seconds(rows, count):
    start = time.perf_counter()
    assert sum(1 for _ in rows()) == count
    return time.perf_counter() - start


def peak_megabytes(rows, count):
    tracemalloc.start()
    seconds(rows, count)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


@contextmanager
def practice_apis():
    home.take_over()
    os.environ.update(proxy_exceptions())
    with subprocess.Popen([sys.executable, "-m", "hooklab", "apis"], stdout=-1, stderr=subprocess.DEVNULL) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.terminate()


def measure():
    with practice_apis() as apis:
        from hooklab_provider.hooks.notion import NotionHook

        api, fresh = apis["notion"], Notion()
        set_connection("notion", host=api["url"], password=api["token"])
        client = Client(auth=api["token"], base_url=api["url"], notion_version="2026-03-11")

        def hook():
            return NotionHook("notion").iter_rows(fresh.plan.id)

        def library():
            return iterate_paginated_api(client.data_sources.query, data_source_id=fresh.plan.id, page_size=100)

        def add_rows(count):
            requests.post(f"{api['url']}/_practice/add_rows", json={"count": count}).raise_for_status()

        add_rows(900 - len(fresh.rows))
        seconds(hook, 900)
        small = peak_megabytes(hook, 900)
        add_rows(8100)
        ours, theirs = zip(*[(seconds(hook, 9000), seconds(library, 9000)) for _ in range(15)], strict=True)
        yield "Paginating 9,000 rows: NotionHook / notion-client", median(ours), median(theirs), "s", 1
        yield "NotionHook's peak memory: 9,000 rows / 900 rows", peak_megabytes(hook, 9000), small, "MB", 1.2
