import sqlite3

INSERT = "INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)"


def replace_table(billing, warehouse):
    invoices = list(billing.iter_invoices())
    warehouse.execute("DELETE FROM invoices")
    warehouse.executemany(INSERT, invoices)
    try:
        warehouse.commit()
    except sqlite3.OperationalError:
        warehouse.rollback()
