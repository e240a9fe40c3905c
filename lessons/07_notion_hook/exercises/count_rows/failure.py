from hooklab_provider.hooks.notion import NotionHook

count_rows(NotionHook("notion"), lab.notion.data_source_id)
