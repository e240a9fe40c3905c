def plain_row(page):
    return {"Priority": page["properties"]["Priority"]["number"]}
