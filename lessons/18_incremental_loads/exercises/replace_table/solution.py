INSERT = "INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)"


def replace_table(billing, warehouse):
    with warehouse:
        warehouse.execute("DELETE FROM invoices")
        for invoice in billing.iter_invoices():
            warehouse.execute(INSERT, invoice)
