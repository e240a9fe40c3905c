from datetime import datetime, timedelta

UPSERT = """
    INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)
    ON CONFLICT (id) DO UPDATE SET customer = :customer, amount_cents = :amount_cents, updated_at = :updated_at
"""
DELETE = "DELETE FROM invoices WHERE id = :id"


def load_changes(billing, warehouse, state):
    raise NotImplementedError
