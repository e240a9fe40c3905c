from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values


def read_plan(data_source_id):
    def having(status):
        only = {"property": "Status", "status": {"equals": status}}
        rows = map(plain_values, NotionHook("notion").iter_rows(data_source_id, only))
        rows = [row | {"Event": " ".join(row["Event"].split())} for row in rows]
        return [{k.lower(): v for k, v in row.items()} for row in rows if row["Event"]]

    old, new = having("Retired"), having("Approved")
    assert len({row["event"] for row in old + new}) == len(old + new)
    new = {row["event"]: row | {"description": row["description"] or None} for row in new}
    return {"retired": sorted(row["event"] for row in old), "approved": new}
