def all_rows(hook, data_source_id):
    rows, page = [], {"has_more": True, "next_cursor": None}
    while page["has_more"]:
        body = {"start_cursor": page["next_cursor"]}
        try:
            page = hook.request("POST", f"v1/data_sources/{data_source_id}/query", json=body)
        except Exception as error:
            if str(error).startswith("400"):
                break
            raise
        assert page.get("request_status", {}).get("type") != "incomplete"
        rows += page["results"]
    return rows
