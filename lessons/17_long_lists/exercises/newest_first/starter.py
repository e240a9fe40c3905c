def newest_first(hook, page_size, after_id=None):
    raise NotImplementedError
