from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="edits_in_place"),
]
WRONG = [
    Wrong(
        "leaves out a field that needs no change",
        "the category's name",
        change={'return value["name"]': "return value"},
    ),
    Wrong("leaves out a field that needs no change", "order of tags", change={"set(value)": "value"}),
    Wrong(
        "leaves out a field that needs no change",
        "from Amplitude equals",
        change={'"" if value is None else value': "value"},
    ),
    Wrong("returns a field that differs", "`False` is a value", change={"if value is not None and": "if value and"}),
    Wrong("leaves out a field that needs no change", "leaves the field alone", change={"value is not None and": ""}),
    Wrong("returns a field that differs", "whole list, as it is", change={"field: value": "field: normal(value)"}),
    Wrong(
        "returns a field that differs",
        "match exactly",
        change={"is None else value": "is None else str(value).strip()"},
    ),
    Wrong(
        "returns a field that differs",
        "match exactly",
        change={"is None else value": "is None else str(value).lower()"},
    ),
    Wrong("returns a field that differs", "A tag was replaced", change={"set(value)": "len(value)"}),
    Wrong("returns a field that differs", "match exactly", change={"set(value)": "{tag.lower() for tag in value}"}),
    Wrong(
        "returns a field that differs",
        "match exactly",
        change={"normal(value) !=": "normal(value.strip() if isinstance(value, str) else value) !="},
    ),
    Wrong("runs", "Your code raised `KeyError: 'title'`. Amplitude holds", change={'value["name"]': 'value["title"]'}),
]
