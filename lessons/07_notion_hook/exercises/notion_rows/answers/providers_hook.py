from hooklab_provider.hooks.notion import NotionHook
