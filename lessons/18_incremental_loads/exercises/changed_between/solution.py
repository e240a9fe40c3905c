from datetime import datetime


def changed_between(billing, start, end):
    if end <= start:
        raise ValueError(f"The interval from {start} to {end} is empty.")
    found = []
    for page in billing.iter_pages(start):
        if page.read_at < end:
            raise ValueError(f"The interval ends at {end}, and it is {page.read_at}.")
        found += [
            invoice
            for invoice in page.invoices
            if datetime.fromisoformat(invoice["updated_at"]) < end
        ]
    return found
