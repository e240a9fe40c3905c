from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values


def sync(data_source_id):
    raise NotImplementedError
