from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="another_way"),
    Right(change={'row["Properties"]': 'sorted(row["Properties"], reverse=True)'}),
]
WRONG = [
    Wrong(
        "reads every row",
        "Read every page",
        change={
            ('NotionHook("notion").iter_rows(data_source_id)'): (
                'NotionHook("notion").request("POST", f"v1/data_sources/{data_source_id}/query")["results"]'
            )
        },
    ),
    Wrong("skips rows with no name", "Skip a row that has no name", change={"not name or": ""}),
    Wrong("strips the spaces", "Strip the spaces", change={".strip()": ""}),
    Wrong("strips the spaces", "Strip the spaces", change={".strip()": ".rstrip()"}),
    Wrong("skips rows with no name", "Skip a row that has no name", change={"not name or": 'not row["Event"] or'}),
    Wrong("keeps each row's values", "A blank is `None`", change={"or None": ""}),
    Wrong(
        "raises on a bad plan",
        "both an Approved and a Retired row",
        change={"name in approved or name in retired": "False"},
    ),
    Wrong(
        "raises on a bad plan",
        "and an Approved row",
        change={
            "name in approved or name in retired": 'name in approved or name in retired and row["Status"] == "Retired"'
        },
    ),
    Wrong(
        "raises on a bad plan",
        "two Retired rows",
        change={
            "name in approved or name in retired": 'name in approved or name in retired and row["Status"] != "Retired"'
        },
    ),
    Wrong(
        "raises on a bad plan",
        "kept responding with `503`",
        change={
            'NotionHook("notion").iter_rows(data_source_id)': "rows(data_source_id)",
            "def read_plan": (
                "def rows(data_source_id):\n"
                "    try:\n"
                '        yield from NotionHook("notion").iter_rows(data_source_id)\n'
                "    except Exception as error:\n"
                "        print(error)\n"
                "\n"
                "def read_plan"
            ),
        },
    ),
    Wrong("sorts the rows by status", "row names", change={".strip()": ".strip().lower()"}),
    Wrong(
        "sorts the rows by status",
        "several pieces",
        change={
            "plain_values(page)": "first_piece(page)",
            "def read_plan": (
                "def first_piece(page):\n"
                '    title = page["properties"]["Event"]["title"]\n'
                '    return plain_values(page) | {"Event": title[0]["plain_text"] if title else ""}\n'
                "def read_plan"
            ),
        },
    ),
    Wrong(
        "skips rows with no name",
        "`retired` has an empty name",
        change={"not name or": 'not name and row["Status"] == "Approved" or'},
    ),
]
