from hooklab.checking import Right, Wrong

EMPTY = 'warehouse.execute("DELETE FROM invoices")'
WRITE = "warehouse.executemany(INSERT, page.invoices)"
LOOP = f"for page in billing.iter_pages(): {WRITE}"
RIGHT = [Right(file="by_hand"), Right(change={LOOP: "warehouse.executemany(INSERT, billing.iter_invoices())"})]
WRONG = [
    Wrong("loads every invoice", "and commit", change={"with warehouse:": "if True:"}),
    Wrong("loads every invoice", "and commit", change={WRITE: f"{WRITE}\nbreak"}),
    Wrong("replaces the rows", "must all go", change={EMPTY: "", "INSERT INTO": "INSERT OR REPLACE INTO"}),
    Wrong("is all or nothing", "neither old nor new", change={EMPTY: f"{EMPTY}\nwarehouse.commit()"}),
    Wrong("is all or nothing", "neither old nor new", change={WRITE: f"{WRITE}\nwarehouse.commit()"}),
    Wrong("is all or nothing", "neither old nor new", file="by_hand", change={'cursor.execute("BEGIN")': ""}),
    Wrong(
        "raises",
        "Let the error out",
        change={"with warehouse:": "import contextlib\nwith contextlib.suppress(Exception), warehouse:"},
    ),
    Wrong("raises", "came at the commit", file="shrugs_at_a_lock"),
    Wrong(
        "replaces the rows",
        "no invoices left",
        file="by_hand",
        change={"cursor = ": "if not invoices:\n    return\ncursor = "},
    ),
]
