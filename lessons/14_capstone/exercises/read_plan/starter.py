from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values


def read_plan(data_source_id):
    approved, retired = {}, []
    for page in NotionHook("notion").iter_rows(data_source_id):
        row = plain_values(page)
        raise NotImplementedError  # skip the row, raise an error, or keep the row
    return {"approved": approved, "retired": retired}
