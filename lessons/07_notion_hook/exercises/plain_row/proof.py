from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="another_way"),
    Right(change={"prop[kind]": "prop.pop(kind)"}),
]
WRONG = [
    Wrong(
        "gives plain values",
        "only its first piece",
        change={'"".join(piece["plain_text"] for piece in value)': 'value[0]["plain_text"] if value else ""'},
    ),
    Wrong("reads every piece", "has no `text` key", change={'piece["plain_text"]': 'piece["text"]["content"]'}),
    Wrong(
        "gives plain values",
        "`plain_text` of every piece",
        change={"for piece in value)": 'for piece in value if "text" in piece)'},
    ),
    Wrong("allows empty values", "every property empty", change={"value is None": "False"}),
    Wrong("gives plain values", "you gave `None`, not `0`", change={"value is None": "not value"}),
    Wrong("gives plain values", "you gave", change={'"".join': '" ".join'}),
    Wrong("gives plain values", "`status` property", change={'("select", "status")': '("select",)'}),
    Wrong(
        "keeps every property",
        "leaves out the empty",
        change={".items()}": '.items() if prop[prop["type"]] is not None}'},
    ),
    Wrong("goes by type", "this table has other columns", file="this_table_has_other_columns"),
]
