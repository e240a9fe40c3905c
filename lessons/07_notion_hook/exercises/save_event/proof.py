from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"+ 1000]": "+ 2000]", ", 1000)": ", 2000)", "in parts]": 'in parts or [""]]'}),
    Right(file="reads_every_row"),
]
WRONG = [
    Wrong("leaves one row with that title", "Saving the same event again, you left 2", change={"if row:": "if False:"}),
    Wrong("matches the whole title", "Match the whole title", change={'"equals"': '"contains"'}),
    Wrong("matches the whole title", "Match the whole title", change={'"equals"': '"ends_with"'}),
    Wrong(
        "runs",
        "at most 2000 characters",
        change={"[description[at : at + 1000] for at in range(0, len(description), 1000)]": "[description]"},
    ),
    Wrong(
        "saves the whole text",
        "has 2,000 characters",
        change={"[description[at : at + 1000] for at in range(0, len(description), 1000)]": "[description[:2000]]"},
    ),
    Wrong(
        "saves the whole text",
        "is not the text you were given",
        change={
            "[description[at : at + 1000] for at in range(0, len(description), 1000)]": (
                '__import__("textwrap").wrap(description, 2000)'
            )
        },
    ),
    Wrong("saves the whole text", "Given an empty description", change={"pieces}}": "pieces}} if parts else {}"}),
    Wrong("leaves one row with that title", "pages were empty", change={'not page["has_more"]': "True"}),
    Wrong("returns the id", "Return the row's id", change={'json=new_row)["id"]': "json=new_row)"}),
    Wrong(
        "changes only the description",
        "You also changed",
        change={'{"Description":': '{"Synced": {"checkbox": False}, "Description":'},
    ),
    Wrong(
        "lets an API error propagate",
        "The query kept getting 503",
        change={
            "row = find_event(hook, data_source_id, name)": (
                "try:\n    row = find_event(hook, data_source_id, name)\nexcept Exception:\n    row = None"
            )
        },
    ),
    Wrong("saves the whole text", "has 9,000 characters", change={"for part in parts]": "for part in parts[:9]]"}),
    Wrong("leaves one row with that title", "pages were empty", change={"while True:": "for _ in range(2):"}),
    Wrong(
        "matches the whole title",
        "Match the whole title",
        file="reads_every_row",
        change={
            'for p in row["properties"]["Event"]["title"])]': 'for p in row["properties"]["Event"]["title"]).lower()]'
        },
    ),
]
