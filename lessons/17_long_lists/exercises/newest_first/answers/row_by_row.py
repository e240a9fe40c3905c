def newest_first(hook, page_size, after_id=None):
    params = {"order": "-id", "limit": page_size}
    if after_id is not None:
        params["after_id"] = after_id
    while page := hook.send("GET", "v1/invoices", params=params).json():
        for invoice in page:
            params["after_id"] = invoice["id"]
            yield invoice
