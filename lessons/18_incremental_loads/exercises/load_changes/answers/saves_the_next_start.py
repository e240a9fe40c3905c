from datetime import UTC, datetime


def load_changes(billing, warehouse, state):
    (rows,) = warehouse.execute("SELECT count(*) FROM invoices").fetchone()
    start = state.get("next_start") if rows else None
    pages = list(billing.iter_pages(start and datetime.fromtimestamp(start, UTC), include_deleted=True))
    for page in pages:
        for invoice in page.invoices:
            if invoice["deleted"]:
                warehouse.execute("DELETE FROM invoices WHERE id = :id", invoice)
            else:
                warehouse.execute("REPLACE INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)", invoice)
    warehouse.commit()
    state.set("next_start", pages[0].read_at.timestamp() - 900)
