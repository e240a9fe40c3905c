def all_rows(hook, data_source_id):
    endpoint = f"v1/data_sources/{data_source_id}/query"
    rows, body = [], {}
    while True:
        page = hook.request("POST", endpoint, json=body)
        if page.get("request_status", {}).get("type") == "incomplete":
            raise RuntimeError(f"Notion cut the result short: {page['request_status']}")
        rows += page["results"]
        if not page["has_more"]:
            return rows
        body["start_cursor"] = page["next_cursor"]
