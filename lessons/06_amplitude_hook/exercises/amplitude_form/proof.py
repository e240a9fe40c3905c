from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"elif value is not None:": "else:"}),
    Right(file="match_statement"),
]
WRONG = [
    Wrong(
        "keeps strings as they are",
        "Leave a string as it is",
        change={"form[field] = value": "form[field] = str(value).lower()"},
    ),
    Wrong(
        "writes booleans as true and false",
        "Booleans are lower case",
        change={'"true" if value else "false"': "str(value)"},
    ),
    Wrong(
        "writes booleans as true and false",
        "only `None` is left out",
        change={"in fields.items():": "in [p for p in fields.items() if p[1]]:"},
    ),
    Wrong("joins lists with commas", "only commas added", change={'",".join': '", ".join'}),
    Wrong("keeps empty values", "clear the field", change={"value is not None": "value"}),
    Wrong(
        "leaves out None",
        "leaves the field alone",
        change={"elif value is not None:": "else:", "] = value": "] = str(value)"},
    ),
    Wrong(
        "raises on a comma inside an item",
        "split one item in two",
        change={'any("," in item for item in value)': '"," in value'},
    ),
    Wrong(
        "writes booleans as true and false",
        "whatever the field is called",
        change={"isinstance(value, bool)": 'field.startswith("is_")'},
    ),
    Wrong(
        "keeps strings as they are",
        "Leave a string as it is",
        change={"form[field] = value": "form[field] = value.strip()"},
    ),
    Wrong("joins lists with commas", "only commas added", change={".join(value)": ".join(dict.fromkeys(value))"}),
    Wrong(
        "raises on a comma inside an item", "split one item in two", change={"if any(": 'if field == "tags" and any('}
    ),
    Wrong(
        "raises on a comma inside an item",
        "split one item in two",
        change={"for item in value)": "for item in value[:2])"},
    ),
]
