def source_id(hook, database_id, name=None):
    raise NotImplementedError
