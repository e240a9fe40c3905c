"""Keep a warehouse table equal to the billing API's invoices, and file a whole export beside it.

Each run loads only what has changed since the last one. The warehouse is SQLite, to need no server.

It needs the connection `billing`, and a folder in the Variable `invoice_folder`.
"""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from airflow.sdk import DAG, Asset, ObjectStoragePath, Variable, get_current_context, task

from hooklab_provider.hooks.billing import BillingHook

LATEST = timedelta(minutes=5)  # the API promises that no change appears later than this after its updated_at
MARGIN = timedelta(minutes=5)  # `Date` is rounded, and may come from another clock than updated_at does
OVERLAP = LATEST + MARGIN
INVOICES = Asset("invoices")
TABLE = "CREATE TABLE IF NOT EXISTS invoices (id INTEGER PRIMARY KEY, customer, amount_cents, updated_at)"
UPSERT = """
    INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)
    ON CONFLICT (id) DO UPDATE SET customer = :customer, amount_cents = :amount_cents, updated_at = :updated_at
"""


def load(billing: BillingHook, warehouse: sqlite3.Connection, state: Any) -> dict[str, int]:
    """Apply the changes since the watermark to the warehouse, and count them.

    Safe to stop at any point, and to repeat. `state` has `get` and `set`, as Airflow's state stores do.
    """
    warehouse.execute(TABLE)
    is_empty = warehouse.execute("SELECT 1 FROM invoices LIMIT 1").fetchone() is None
    watermark = None if is_empty else state.get("watermark")  # it means nothing for a table that was dropped
    since = datetime.fromisoformat(watermark) - OVERLAP if watermark else None
    # A page's `Date` is stamped after its query, however slow. Only an earlier response's is from before the read.
    began = next(billing.iter_pages(page_size=1)).read_at
    counts = {"upserted": 0, "deleted": 0}
    with warehouse:  # one transaction, so that a reader never sees half a load
        for page in billing.iter_pages(since, include_deleted=True):
            kept = [invoice for invoice in page.invoices if not invoice["deleted"]]
            gone = [invoice for invoice in page.invoices if invoice["deleted"]]
            counts["upserted"] += warehouse.executemany(UPSERT, kept).rowcount
            counts["deleted"] += warehouse.executemany("DELETE FROM invoices WHERE id = :id", gone).rowcount
    state.set("watermark", began.isoformat())  # only after the commit: a crash here repeats work, and loses none
    return counts


def folder() -> Path:
    path = Path(Variable.get("invoice_folder"))
    path.mkdir(parents=True, exist_ok=True)
    return path


with DAG(
    "invoice_load",
    schedule="@daily",
    max_active_runs=1,  # two runs would share one watermark
    default_args={"retries": 3, "retry_delay": timedelta(minutes=1), "execution_timeout": timedelta(minutes=30)},
    doc_md=__doc__,
) as dag:

    @task(outlets=[INVOICES], multiple_outputs=False)
    def load_changes() -> dict[str, int]:
        with closing(sqlite3.connect(folder() / "warehouse.db")) as warehouse:
            return load(BillingHook(), warehouse, get_current_context()["asset_state_store"])

    @task
    def order_export() -> str:
        return BillingHook().order_export()  # a new one for each try, so that clearing a run replaces one that failed

    @task.sensor(mode="reschedule", poke_interval=2, timeout=3600)
    def export_is_ready(export_id: str) -> bool:
        return BillingHook().finished_export(export_id) is not None

    @task
    def download_export(export_id: str) -> str:
        target = ObjectStoragePath(f"file://{folder()}") / "invoices.csv"
        BillingHook().download_export(export_id, target)
        return str(target)  # the path goes to XCom, and never the data

    load_changes()
    ordered: Any = order_export()
    export_is_ready(ordered) >> download_export(ordered)
