"""BillingHook's memory while it streams an export from `hooklab apis` in another process."""

import os
import tempfile
import tracemalloc

import requests
from bench.paging import practice_apis

from hooklab.sandbox.environment import set_connection


def measure():
    with practice_apis() as apis, tempfile.TemporaryDirectory() as folder:
        from airflow.sdk import ObjectStoragePath

        from hooklab_provider.hooks.billing import BillingHook

        api = apis["billing"]
        set_connection("billing", host=api["url"], login=api["client_id"], password=api["client_secret"])

        def peak(megabytes):
            requests.post(f"{api['url']}/_practice/enlarge_exports", json={"megabytes": megabytes}).raise_for_status()
            hook = BillingHook()
            export_id = hook.order_export()
            while not hook.finished_export(export_id):
                pass
            tracemalloc.start()
            hook.download_export(export_id, ObjectStoragePath(f"file://{folder}/export.csv"))
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            assert os.path.getsize(f"{folder}/export.csv") > megabytes * 1e6
            return most / 1e6

        peak(0)  # which pays for the imports
        yield "Peak memory, streaming an export: 200 MB / 20 MB", peak(200), peak(20), "MB", 1.2
