import sqlite3
from contextlib import closing

from .._loads import TABLE, as_rows

NAME = "apply_changes"


def check(t, apply_changes):
    id, day = t.random.randint(2, 900), t.day()

    def tombstone(second):
        return {"id": id, "updated_at": f"{day}T09:00:0{second}Z", "deleted": True}

    def invoice(second):
        fields = {"customer": f"O'{t.word().title()}", "amount_cents": t.random.randrange(10**6), "deleted": False}
        return tombstone(second) | fields

    bystander = invoice(0) | {"id": 1}

    def expect(held, changes, wanted, point, situation):
        with closing(sqlite3.connect(":memory:")) as warehouse:
            warehouse.execute(TABLE)
            warehouse.executemany("INSERT INTO invoices VALUES (?, ?, ?, ?)", as_rows([bystander, *held]))
            apply_changes(warehouse, [dict(change) for change in changes])
            message = "You ended the caller's transaction. Leave out `commit` and `with warehouse:`."
            t.expect(warehouse.in_transaction, "does not commit", message)
            rows = [tuple(row) for row in warehouse.execute("SELECT * FROM invoices ORDER BY id")]
        message = f"{situation}, another invoice's row was changed. Match on the id."
        t.expect(rows[:1] == as_rows([bystander]), "leaves other rows", message)
        message = f"{situation}, the table had `{rows[1:]}` for that id. It should have `{as_rows(wanted)}`."
        t.expect(rows[1:] == as_rows(wanted), point, message)

    old, held, tied, new = invoice(1), invoice(2), invoice(2), invoice(3)
    expect([], [held], [held], "inserts", "After a new invoice")
    expect([held], [new], [new], "updates", "After a newer version")
    expect([held], [old], [held], "ignores what is older", "After an older version")
    expect([held], [tied], [tied], "applies a tie", "After another version from the same second")
    renamed, touched = held | {"customer": new["customer"]}, held | {"updated_at": new["updated_at"]}
    expect([held], [renamed], [renamed], "updates", "After a version in which only `customer` differs")
    expect([held], [touched], [touched], "updates", "After a version in which only `updated_at` differs")
    expect([held], [tombstone(3)], [], "deletes", "After a newer tombstone")
    expect([], [tombstone(3)], [], "deletes", "After a tombstone for an unknown id")
    expect([held], [tombstone(1)], [held], "ignores what is older", "After an older tombstone")
    expect([held], [tombstone(2)], [], "applies a tie", "After a tombstone from the same second")
    expect([held], [], [held], "leaves other rows", "After no changes")
    expect([], [new, old], [new], "ignores what is older", "After a version and an older one in one list")
    expect([], [held, tombstone(2)], [], "keeps the order", "After an invoice and then its tombstone")
    expect([old], [tombstone(2), tied], [tied], "keeps the order", "After a tombstone and then the invoice, restored")
