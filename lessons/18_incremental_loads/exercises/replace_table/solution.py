INSERT = "INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)"


def replace_table(billing, warehouse):
    with warehouse:
        warehouse.execute("DELETE FROM invoices")
        for page in billing.iter_pages():
            warehouse.executemany(INSERT, page.invoices)
