from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values


def read_plan(data_source_id):
    raise NotImplementedError
