from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="edits_in_place"),
]
WRONG = [
    Wrong("ignores a spelling", "the category's name", change={'return value["name"]': "return value"}),
    Wrong("ignores a spelling", "order of tags", change={"set(value)": "value"}),
    Wrong("ignores a spelling", "from Amplitude equals", change={'"" if value is None else value': "value"}),
    Wrong("finds a change", "`False` is a value", change={"if value is not None and": "if value and"}),
    Wrong("ignores a spelling", "leaves the field alone", change={"value is not None and": ""}),
    Wrong("finds a change", "whole list, as it is", change={"field: value": "field: normal(value)"}),
    Wrong("finds a change", "match exactly", change={"is None else value": "is None else str(value).strip()"}),
    Wrong("finds a change", "match exactly", change={"is None else value": "is None else str(value).lower()"}),
    Wrong("finds a change", "A tag was replaced", change={"set(value)": "len(value)"}),
    Wrong("finds a change", "match exactly", change={"set(value)": "{tag.lower() for tag in value}"}),
    Wrong(
        "finds a change",
        "match exactly",
        change={"normal(value) !=": "normal(value.strip() if isinstance(value, str) else value) !="},
    ),
    Wrong("runs", "Your code raised `KeyError: 'title'`. Amplitude holds", change={'value["name"]': 'value["title"]'}),
]
