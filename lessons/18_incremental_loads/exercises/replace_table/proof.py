from hooklab.checking import Right, Wrong

EMPTY = 'warehouse.execute("DELETE FROM invoices")'
WRITE = "warehouse.execute(INSERT, invoice)"
LOOP = f"for invoice in billing.iter_invoices(): {WRITE}"
RIGHT = [Right(file="by_hand"), Right(change={LOOP: "warehouse.executemany(INSERT, billing.iter_invoices())"})]
WRONG = [
    Wrong("loads every invoice", "and commit", change={"with warehouse:": "if True:"}),
    Wrong("loads every invoice", "and commit", change={WRITE: f"{WRITE}\nbreak"}),
    Wrong("removes the old rows", "must all go", change={EMPTY: "", "INSERT INTO": "INSERT OR REPLACE INTO"}),
    Wrong("writes in one transaction", "neither old nor new", change={EMPTY: f"{EMPTY}\nwarehouse.commit()"}),
    Wrong("writes in one transaction", "neither old nor new", change={WRITE: f"{WRITE}\nwarehouse.commit()"}),
    Wrong("writes in one transaction", "neither old nor new", file="by_hand", change={'cursor.execute("BEGIN")': ""}),
    Wrong(
        "lets errors propagate",
        "Let the error propagate",
        change={"with warehouse:": "import contextlib\nwith contextlib.suppress(Exception), warehouse:"},
    ),
    Wrong("lets errors propagate", "came at the commit", file="shrugs_at_a_lock"),
    Wrong(
        "removes the old rows",
        "no invoices left",
        file="by_hand",
        change={"cursor = ": "if not invoices:\n    return\ncursor = "},
    ),
]
