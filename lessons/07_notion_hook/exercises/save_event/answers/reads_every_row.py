def save_event(hook, source, name, description):
    def text(value):
        return [{"type": "text", "text": {"content": value[i : i + 999]}} for i in range(0, len(value), 999)]

    ids, page = {}, {"has_more": True, "next_cursor": None}
    while page["has_more"]:
        body = {"start_cursor": page["next_cursor"]}
        page = hook.request("POST", f"v1/data_sources/{source}/query", json=body)
        for row in page["results"]:
            ids["".join(p["plain_text"] for p in row["properties"]["Event"]["title"])] = row["id"]
    if name not in ids:
        body = {"parent": {"type": "data_source_id", "data_source_id": source}, "properties": {}}
        ids[name] = hook.request("POST", "v1/pages", json=body)["id"]
    values = {"Event": {"title": text(name)}, "Description": {"rich_text": text(description)}}
    hook.request("PATCH", f"v1/pages/{ids[name]}", json={"properties": values})
    return ids[name]
