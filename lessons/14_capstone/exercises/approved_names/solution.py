from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values


def approved_names(data_source_id):
    names = []
    for page in NotionHook("notion").iter_rows(data_source_id):
        row = plain_values(page)
        name = row["Event"].strip()
        if name and row["Status"] == "Approved":
            names.append(name)
    return names
