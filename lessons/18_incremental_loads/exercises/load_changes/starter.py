from datetime import datetime, timedelta

UPSERT = """
    INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)
    ON CONFLICT (id) DO UPDATE
    SET customer = :customer, amount_cents = :amount_cents, updated_at = :updated_at
"""
DELETE = "DELETE FROM invoices WHERE id = :id"


def write_to(warehouse, invoices):  # like the lesson's write
    for invoice in invoices:
        warehouse.execute(DELETE if invoice["deleted"] else UPSERT, invoice)


def is_empty(warehouse):
    return warehouse.execute("SELECT 1 FROM invoices LIMIT 1").fetchone() is None


def load_changes(billing, warehouse, state):
    raise NotImplementedError
