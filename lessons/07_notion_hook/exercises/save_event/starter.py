def save_event(hook, data_source_id, name, description):
    raise NotImplementedError
