def event_changes(current, wanted):
    raise NotImplementedError
