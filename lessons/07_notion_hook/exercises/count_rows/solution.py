def count_rows(hook, data_source_id):
    rows = list(hook.iter_rows(data_source_id))
    return len(rows)
