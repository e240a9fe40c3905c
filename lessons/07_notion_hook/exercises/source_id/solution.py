def source_id(hook, database_id, name=None):
    sources = hook.request("GET", f"v1/databases/{database_id}")["data_sources"]
    fitting = [source for source in sources if name is None or source["name"] == name]
    if len(fitting) != 1:
        names = [source["name"] for source in sources]
        raise LookupError(f"Name exactly one of these data sources: {names}")
    return fitting[0]["id"]
