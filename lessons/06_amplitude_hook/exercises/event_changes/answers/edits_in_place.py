def event_changes(current, wanted):
    current["category"] = (current["category"] or {}).get("name")
    for field in list(wanted):
        old, new = current.get(field), wanted[field]
        if new is None or (sorted(old) == sorted(new) if field == "tags" else (old or "") == (new or "")):
            del wanted[field]
    return wanted
