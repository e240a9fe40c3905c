def all_rows(hook, data_source_id):
    raise NotImplementedError
