from hooklab.checking import Right, Wrong

LAST = 'page[-1]["id"]'

RIGHT = [Right(file="row_by_row"), Right(change={LAST: 'min(invoice["id"] for invoice in page)'})]
WRONG = [
    Wrong("survives new rows", "came more than once", file="by_offset"),
    Wrong(
        "survives deletions",
        "deleted behind you",
        file="by_offset",
        change={
            "while page": "seen = []\nwhile page",
            "yield from page": "yield from [row for row in page if row not in seen]\nseen += page",
        },
    ),
    Wrong("reads every page", "came more than once", change={LAST: 'page[0]["id"]'}),
    Wrong("reads every page", "you missed", change={LAST: f"{LAST} - 1"}),
    Wrong("allows for gaps in the ids", "gaps in the ids", change={LAST: 'page[0]["id"] - len(page) + 1'}),
    Wrong("yields the newest first", "should begin", change={'"-id"': '"id"'}),
    Wrong("uses the page size", "every page's `limit`", change={'"limit": page_size,': ""}),
    Wrong(
        "continues after a short page",
        "Only an empty page",
        change={"yield from page": "yield from page\nif len(page) < page_size:\n    return"},
    ),
    Wrong("resumes from after_id", "It should be", change={"while True:": "after_id = None\nwhile True:"}),
    Wrong(
        "fetches each page only when needed",
        "before you ask for the next",
        change={"while True:": "rows = []\nwhile True:", "return": "return rows", "yield from page": "rows += page"},
    ),
]
