def find_event(hook, data_source_id, name):
    endpoint = f"v1/data_sources/{data_source_id}/query"
    body = {"filter": {"property": "Event", "title": {"equals": name}}}
    while True:
        page = hook.request("POST", endpoint, json=body)
        if page["results"]:
            return page["results"][0]
        if not page["has_more"]:
            return None
        body["start_cursor"] = page["next_cursor"]


def save_event(hook, data_source_id, name, description):
    parts = [description[at : at + 1000] for at in range(0, len(description), 1000)]
    pieces = [{"text": {"content": part}} for part in parts]
    properties = {"Description": {"rich_text": pieces}}
    row = find_event(hook, data_source_id, name)
    if row:
        hook.request("PATCH", f"v1/pages/{row['id']}", json={"properties": properties})
        return row["id"]
    properties["Event"] = {"title": [{"text": {"content": name}}]}
    new_row = {"parent": {"data_source_id": data_source_id}, "properties": properties}
    return hook.request("POST", "v1/pages", json=new_row)["id"]
