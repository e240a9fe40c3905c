def list_repairs(hook):
    params = {"per_page": 20, "offset": 0}
    while True:
        page = hook._request("GET", "v1/repairs", params=params)
        yield from page["repairs"]
        params["offset"] += 20
        if params["offset"] >= page["total"]:
            return
