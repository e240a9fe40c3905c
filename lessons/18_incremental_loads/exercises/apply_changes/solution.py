UPSERT = """
    INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)
    ON CONFLICT (id) DO UPDATE
    SET customer = :customer, amount_cents = :amount_cents, updated_at = :updated_at
    WHERE updated_at <= :updated_at
"""
DELETE = "DELETE FROM invoices WHERE id = :id AND updated_at <= :updated_at"


def apply_changes(warehouse, changes):
    for change in changes:
        statement = DELETE if change["deleted"] else UPSERT
        warehouse.execute(statement, change)
