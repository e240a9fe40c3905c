def plain_value(prop):
    kind = prop["type"]
    value = prop[kind]
    if value is None:
        return None
    if kind in ("title", "rich_text"):
        return "".join(piece["plain_text"] for piece in value)
    if kind in ("select", "status"):
        return value["name"]
    if kind == "multi_select":
        return [option["name"] for option in value]
    if kind == "date":
        return value["start"]
    return value


def plain_row(page_object):
    return {name: plain_value(prop) for name, prop in page_object["properties"].items()}
