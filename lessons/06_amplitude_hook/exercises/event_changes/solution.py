def normal(value):
    if isinstance(value, dict):
        return value["name"]
    if isinstance(value, list):
        return set(value)
    return "" if value is None else value


def event_changes(current, wanted):
    return {
        field: value
        for field, value in wanted.items()
        if value is not None and normal(value) != normal(current[field])
    }
