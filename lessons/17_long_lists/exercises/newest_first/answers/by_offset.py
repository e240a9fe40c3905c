def newest_first(hook, page_size, after_id=None):
    params = {"order": "-id", "limit": page_size, "offset": 0}
    while page := hook.send("GET", "v1/invoices", params=params).json():
        yield from page
        params["offset"] += len(page)
