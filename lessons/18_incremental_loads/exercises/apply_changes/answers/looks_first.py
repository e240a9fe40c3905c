def apply_changes(warehouse, changes):
    for change in changes:
        held = warehouse.execute("SELECT updated_at FROM invoices WHERE id = :id", change).fetchone()
        if held and held[0] > change["updated_at"]:
            continue
        warehouse.execute("DELETE FROM invoices WHERE id = :id", change)
        if not change["deleted"]:
            warehouse.execute("INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)", change)
