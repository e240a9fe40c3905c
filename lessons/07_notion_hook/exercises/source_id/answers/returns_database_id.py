def source_id(hook, database_id, name=None):
    return database_id
