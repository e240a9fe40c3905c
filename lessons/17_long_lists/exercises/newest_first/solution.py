def newest_first(hook, page_size, after_id=None):
    while True:
        params = {"order": "-id", "limit": page_size, "after_id": after_id}
        page = hook.send("GET", "v1/invoices", params=params).json()
        if not page:
            return
        yield from page
        after_id = page[-1]["id"]
