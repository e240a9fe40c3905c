def plain_value(prop):
    match prop:
        case {"title": pieces} | {"rich_text": pieces}:
            return "".join(piece["plain_text"] for piece in pieces)
        case {"select": {"name": text}} | {"status": {"name": text}} | {"date": {"start": text}}:
            return text
        case {"multi_select": options}:
            return [option["name"] for option in options]
    return prop[prop["type"]]


def plain_row(page):
    return {name: plain_value(prop) for name, prop in page["properties"].items()}
