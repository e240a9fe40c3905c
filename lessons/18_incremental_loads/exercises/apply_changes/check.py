import sqlite3
from contextlib import closing

from .._loads import TABLE, as_rows

NAME = "apply_changes"


def check(t, apply_changes):
    id, day = t.random.randint(2, 900), t.day()

    def tombstone(second):
        return {"id": id, "updated_at": f"{day}T09:00:0{second}Z", "deleted": True}

    def invoice(second):
        fields = {"customer": f"O'{t.word().title()}", "amount_cents": t.random.randrange(1, 10**6), "deleted": False}
        return tombstone(second) | fields

    bystander = invoice(0) | {"id": 1}

    def expect(held, changes, wanted, point, situation):
        with closing(sqlite3.connect(":memory:")) as warehouse:
            warehouse.execute(TABLE)
            warehouse.executemany("INSERT INTO invoices VALUES (?, ?, ?, ?)", as_rows([bystander, *held]))
            apply_changes(warehouse, [dict(change) for change in changes])
            if not warehouse.in_transaction:
                t.fail("does not commit", "You ended the caller's transaction. Remove `commit` and `with warehouse:`.")
            rows = [tuple(row) for row in warehouse.execute("SELECT * FROM invoices ORDER BY id")]
        if rows[:1] != as_rows([bystander]):
            t.fail("leaves other rows alone", f"{situation}, another invoice's row was changed. Match on the id.")
        message = f"{situation}, the table had `{rows[1:]}` for that id. It should have `{as_rows(wanted)}`."
        t.expect(rows[1:] == as_rows(wanted), point, message)

    old, held, tied, new = invoice(1), invoice(2), invoice(2), invoice(3)
    expect([], [held], [held], "inserts a new invoice", "After a new invoice")
    expect([held], [new], [new], "updates a changed invoice", "After a newer version")
    expect([held], [old], [held], "ignores older changes", "After an older version")
    expect(
        [held], [tied], [tied], "applies a change from the same second", "After another version from the same second"
    )
    renamed, touched = held | {"customer": new["customer"]}, held | {"updated_at": new["updated_at"]}
    expect(
        [held], [renamed], [renamed], "updates a changed invoice", "After a version in which only `customer` differs"
    )
    expect(
        [held], [touched], [touched], "updates a changed invoice", "After a version in which only `updated_at` differs"
    )
    free = new | {"amount_cents": 0}
    expect([held], [free], [free], "updates a changed invoice", "After a version with an amount of 0, and not deleted")
    expect([], [free], [free], "inserts a new invoice", "After a new invoice with an amount of 0")
    expect([held], [tombstone(3)], [], "deletes a row for a tombstone", "After a newer tombstone")
    expect([], [tombstone(3)], [], "deletes a row for a tombstone", "After a tombstone for an unknown id")
    expect([held], [tombstone(1)], [held], "ignores older changes", "After an older tombstone")
    expect(
        [held], [tombstone(2)], [], "applies a change from the same second", "After a tombstone from the same second"
    )
    expect([held], [], [held], "leaves other rows alone", "After no changes")
    expect([], [new, old], [new], "ignores older changes", "After a version and an older one in one list")
    expect([], [held, tombstone(2)], [], "takes the changes in order", "After an invoice and then its tombstone")
    expect(
        [old],
        [tombstone(2), tied],
        [tied],
        "takes the changes in order",
        "After a tombstone and then the invoice, restored",
    )
