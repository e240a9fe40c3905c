def source_id(hook, database_id, name=None):
    sources = hook.request("GET", "/v1/databases/" + database_id.replace("-", ""))["data_sources"]
    try:
        [id] = [s["id"] for s in sources if not name or s["name"] == name]
    except ValueError:
        raise RuntimeError(" or ".join(sorted({s["name"] for s in sources}))) from None
    return id
