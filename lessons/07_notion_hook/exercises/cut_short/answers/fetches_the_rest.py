def all_rows(hook, data_source_id):
    found, question = {}, {"sorts": [{"timestamp": "created_time", "direction": "ascending"}]}
    while True:
        cut, cursor, before = False, {}, len(found)
        while cursor is not None:
            page = hook.request("POST", f"v1/data_sources/{data_source_id}/query", json=question | cursor)
            cut |= page.get("request_status", {}).get("type") == "incomplete"
            found |= {row["id"]: row for row in page["results"]}
            cursor = {"start_cursor": page["next_cursor"]} if page["has_more"] else None
        if not cut:
            return list(found.values())
        assert len(found) > before
        mark = max(row["created_time"] for row in found.values())
        question["filter"] = {"timestamp": "created_time", "created_time": {"on_or_after": mark}}
