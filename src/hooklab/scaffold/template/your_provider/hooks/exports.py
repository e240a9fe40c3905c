"""An example of a write, a wait and a download. Only its job, cassette and test use it, so all four can be removed."""

import time
from urllib.parse import urljoin

from airflow.sdk import ObjectStoragePath

from your_provider.exceptions import IncompleteResult
from your_provider.hooks.base import JsonApiHook
from your_provider.hooks.retries import idempotency_key


def export_invoices(hook: JsonApiHook, target: ObjectStoragePath, patience: float = 600) -> None:
    """Order an export, wait up to `patience` seconds for it, and download it.

    A retry of the task goes on with the same export. If the export itself fails, start a new DAG run.
    """
    # A POST is not retried unless it is marked safe. This one is, since orders with one key make one export.
    # The key is the same when Airflow retries the task. Give it whatever tells one write from the task's others.
    key = idempotency_key("v1/exports", target.name)
    order = hook.send("POST", "v1/exports", headers={"Idempotency-Key": key}, safe=True)
    url, deadline = urljoin(order.url, order.headers["Location"]), time.monotonic() + patience
    while (export := hook.request("GET", url))["state"] == "running" and time.monotonic() < deadline:
        time.sleep(2)
    if export["state"] != "done":
        raise IncompleteResult(f"The export did not finish. Its state is {export['state']}.")
    hook.download(export["url"], target, export["bytes"])
