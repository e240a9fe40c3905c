REPLACE = "REPLACE INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)"


def save_batch(warehouse, state, invoices, began):
    with warehouse:
        for invoice in invoices:
            warehouse.execute(REPLACE, invoice)  # a short upsert
        state["watermark"] = began
