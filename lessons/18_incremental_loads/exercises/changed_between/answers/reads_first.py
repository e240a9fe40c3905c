from datetime import datetime


def changed_between(billing, start, end):
    pages = list(billing.iter_pages(updated_since=start))
    if not start < end <= pages[0].read_at:
        raise ValueError("The interval is empty, or not over.")
    invoices = [invoice for page in pages for invoice in page.invoices]
    return [invoice for invoice in invoices if start <= datetime.fromisoformat(invoice["updated_at"]) < end]
