def replace_table(billing, warehouse):
    invoices = list(billing.iter_invoices())
    cursor = warehouse.cursor()
    cursor.execute("BEGIN")
    cursor.execute("DROP TABLE invoices")
    cursor.execute("CREATE TABLE invoices (id INTEGER PRIMARY KEY, customer, amount_cents, updated_at)")
    for invoice in invoices:
        cursor.execute("INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)", invoice)
    warehouse.commit()
