import time
from urllib.parse import quote

from airflow.providers.http.hooks.http import HttpHook


def client(conn_id, root):
    hook = HttpHook("GET", conn_id)
    session = hook.get_conn()
    if conn_id == "notion":
        token = hook.get_connection(conn_id).password
        session.headers.update({"Authorization": f"Bearer {token}", "Notion-Version": "2025-09-03"})

    def call(method, path, forgive=(), **options):
        for attempt in range(4):
            response = session.request(method, hook.url_from_endpoint(root + path), timeout=9, **options)
            if response.status_code != 429:
                break
            time.sleep(int(response.headers.get("Retry-After", 2**attempt)))
        if response.status_code in forgive:
            return None
        response.raise_for_status()
        return response.json()

    return call


def sync(data_source_id):
    notion, amplitude = client("notion", "v1/"), client("amplitude", "api/2/taxonomy/")
    plan, body = {}, {}
    while body is not None:
        page = notion("POST", f"data_sources/{data_source_id}/query", json=body)
        assert "request_status" not in page
        for row in page["results"]:
            cells = {name: cell[cell["type"]] for name, cell in row["properties"].items()}
            name = "".join(piece["plain_text"] for piece in cells["Event"]).strip()
            if name and cells["Status"]["name"] != "Draft":
                assert name not in plan
                plan[name] = cells | {"id": row["id"]}
        body = {"start_cursor": page["next_cursor"]} if page["has_more"] else None
    categories = {category["name"] for category in amplitude("GET", "category")["data"]}
    for name, cells in sorted(plan.items()):
        path = "event/" + quote(name, safe="")
        found = amplitude("GET", path, [400])
        if cells["Status"]["name"] == "Retired":
            if found:
                amplitude("DELETE", path)
            continue
        if not found and not amplitude("POST", "event", [409], data={"event_type": name}):
            amplitude("POST", path + "/restore")
        now, changes = (found or amplitude("GET", path))["data"], {}
        text = "".join(piece["plain_text"] for piece in cells["Description"])
        if text and text != now["description"]:
            changes["description"] = text
        if cells["Category"] and cells["Category"]["name"] != (now["category"] or {}).get("name"):
            changes["category"] = category = cells["Category"]["name"]
            if category not in categories:
                amplitude("POST", "category", data={"category_name": category})
                categories.add(category)
        if changes:
            amplitude("PUT", path, data=changes)
        scope = {"event_type": name}
        held = {item["event_property"] for item in amplitude("GET", "event-property", params=scope)["data"]}
        for part in {option["name"] for option in cells["Properties"]} - held:
            if not amplitude("POST", "event-property", [409], data=scope | {"event_property": part}):
                amplitude("POST", f"event-property/{quote(part, safe='')}/restore", data=scope)
        if not cells["Synced"]:
            notion("PATCH", f"pages/{cells['id']}", json={"properties": {"Synced": {"checkbox": True}}})
