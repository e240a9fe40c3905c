from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="match_statement"),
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
    Wrong("goes by type", "This table has other columns", file="names_a_column"),
    Wrong("keeps every property", "leaves out the `", change={"{name:": '{name.replace(" ", "_"):'}),
    Wrong("gives plain values", "the `date` property", change={'value["start"]': 'value["end"] or value["start"]'}),
    Wrong(
        "gives plain values",
        "the `multi_select` property",
        change={'[option["name"] for option in value]': 'sorted((option["name"] for option in value), reverse=True)'},
    ),
    Wrong("gives plain values", "you gave", change={'return value["name"]': 'return value["name"].lower()'}),
]
