from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values


def read_plan(data_source_id):
    approved, retired = {}, []
    for page in NotionHook("notion").iter_rows(data_source_id):
        row = plain_values(page)
        name = row["Event"].strip()
        if not name or row["Status"] not in ("Approved", "Retired"):
            continue
        if name in approved or name in retired:
            raise ValueError(f"The plan has more than one row for {name!r}.")
        if row["Status"] == "Retired":
            retired.append(name)
        else:
            approved[name] = {
                "description": row["Description"] or None,
                "category": row["Category"],
                "properties": row["Properties"],
            }
    return {"approved": approved, "retired": retired}
