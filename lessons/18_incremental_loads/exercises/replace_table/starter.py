INSERT = "INSERT INTO invoices VALUES (:id, :customer, :amount_cents, :updated_at)"


def replace_table(billing, warehouse):
    raise NotImplementedError
