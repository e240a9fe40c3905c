UPSERT = """
    INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)
    ON CONFLICT (id) DO UPDATE
    SET customer = :customer, amount_cents = :amount_cents, updated_at = :updated_at
"""


def apply_changes(warehouse, changes):
    raise NotImplementedError
