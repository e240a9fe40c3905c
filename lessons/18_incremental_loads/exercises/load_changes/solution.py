from datetime import datetime, timedelta

UPSERT = """
    INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)
    ON CONFLICT (id) DO UPDATE SET customer = :customer, amount_cents = :amount_cents, updated_at = :updated_at
"""
DELETE = "DELETE FROM invoices WHERE id = :id"


def load_changes(billing, warehouse, state):
    has_rows = warehouse.execute("SELECT 1 FROM invoices LIMIT 1").fetchone()
    watermark = state.get("watermark")
    since = None
    if watermark and has_rows:
        since = datetime.fromisoformat(watermark) - timedelta(minutes=10)
    began = next(billing.iter_pages(page_size=1)).read_at
    with warehouse:
        for page in billing.iter_pages(since, include_deleted=True):
            warehouse.executemany(UPSERT, [invoice for invoice in page.invoices if not invoice["deleted"]])
            warehouse.executemany(DELETE, [invoice for invoice in page.invoices if invoice["deleted"]])
    state.set("watermark", began.isoformat())
