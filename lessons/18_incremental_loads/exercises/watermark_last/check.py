import sqlite3
from contextlib import closing
from datetime import timedelta

from .._loads import TABLE, as_rows

NAME = "save_batch"


def check(t, save_batch):
    invoices, file = t.random.sample(t.billing.live, 3), t.folder / "warehouse.db"
    before = t.day()
    began = before + timedelta(days=1)
    with closing(sqlite3.connect(file, timeout=0)) as warehouse, closing(sqlite3.connect(file, timeout=0)) as report:
        warehouse.execute(TABLE)
        state = {"watermark": before}
        save_batch(warehouse, state, invoices, began)
        is_saved = not warehouse.in_transaction and set(report.execute("SELECT * FROM invoices")) == set(
            as_rows(invoices)
        )
        t.expect(is_saved, "commits the invoices", "The invoices were not committed. Write them in `with warehouse:`.")
        message = "The commit succeeded, and the watermark was not set to `began`."
        t.expect(state["watermark"] == began, "records a successful load", message)

        state = {"watermark": before}
        report.executescript("BEGIN; SELECT * FROM invoices")  # a reader's lock makes the commit fail
        _, error = t.attempt(lambda: save_batch(warehouse, state, invoices, began))
        message = "The commit failed, and the watermark moved anyway. Set it after the `with` block."
        t.expect(state["watermark"] == before, "keeps the watermark when the commit fails", message)
        t.expect(error, "lets the error propagate", "The commit failed, and you returned as if all were well.")
