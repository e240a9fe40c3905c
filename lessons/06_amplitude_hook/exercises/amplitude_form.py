from urllib.parse import parse_qsl

import requests

from hooklab.checking import Exercise, Right, Wrong, brief


def sent(t, as_form, fields):
    """The pairs that arrive when the answer is passed as `data=`."""
    form = as_form(dict(fields))
    t.expect(isinstance(form, dict), "returns a dict", f"`as_form` returned `{brief(form)}`. Return a dict.")
    body = requests.Request("POST", "https://amplitude.test", data=form).prepare().body
    return parse_qsl(body or "", keep_blank_values=True)


def check(t, as_form):
    a, b, text = t.word().title(), t.word(), f"{t.word().title()}, 50% & more"
    keep = "Leave text as it is: `requests` does the encoding."
    cases = [
        ("description", text, text, "keeps text", keep),
        ("owner", "True", "True", "keeps text", keep),
        ("is_active", True, "true", "spells booleans", "Booleans are lower case."),
        ("is_required", False, "false", "spells booleans", "`False` is a value, and only `None` is left out."),
        (t.word(), True, "true", "spells booleans", "Go by the value's type, whatever the field is called."),
        (
            "tags",
            [b + "z", a, b],
            f"{b}z,{a},{b}",
            "joins lists",
            "A list is one string: the same order, with only commas added.",
        ),
        (t.word(), [f"{a} {b}"], f"{a} {b}", "joins lists", "A list is one string, with only commas added."),
        ("description", "", "", "keeps empty values", "An empty value asks to clear the field."),
        ("tags", [], "", "keeps empty values", "An empty value asks to clear the field."),
        ("category", None, None, "leaves out None", "`None` leaves the field alone."),
    ]
    for field, value, wanted, point, advice in cases:
        pairs = sent(t, as_form, {field: value})
        seen = " and ".join(f"`{name}={text:.60}`" for name, text in pairs) or "nothing"
        right = "nothing" if wanted is None else f"`{field}={wanted}`"
        t.expect(
            pairs == ([] if wanted is None else [(field, wanted)]),
            point,
            f"For `{ {field: value} }`, Amplitude would read {seen}, and should read {right}. {advice}",
        )
    fields = {"category": None, "is_active": False, "tags": [a, b], "owner": b}
    wanted = [("is_active", "false"), ("owner", b), ("tags", f"{a},{b}")]
    pairs = sorted(sent(t, as_form, fields))
    t.expect(
        pairs == wanted, "keeps every field", f"For `{fields}`, Amplitude would read `{pairs}`, and not `{wanted}`."
    )
    for tags in ([f"{a}, {b}"], [a, f"{a},{b}", b]):
        got, error = t.attempt(lambda tags=tags: as_form({"tags": tags}))
        did = f"raised `{type(error).__name__}`" if error else f"returned `{brief(got)}`"
        t.expect(
            isinstance(error, ValueError),
            "refuses a comma",
            f"For the tags `{tags}`, you {did}. Raise `ValueError`: the comma would split one tag in two.",
        )


exercise = Exercise(
    id="amplitude-form",
    title="Python values as a form",
    name="as_form",
    text="""
        Write `as_form(fields)`. It takes a dict of Python values, with any field names, and returns a dict to pass as
        `data=`.

        | Value | In the form |
        |---|---|
        | Text, even `""` | As it is |
        | `True`, `False` | `"true"`, `"false"` |
        | A list of texts | Joined with `","`, in order. An empty list is `""` |
        | A list with a comma inside one item | Cannot be sent: raise `ValueError` |
        | `None` | Left out, which leaves that field alone |
    """,
    starter="""
        def as_form(fields):
            raise NotImplementedError
    """,
    hints=(
        'Decide by each value\'s type. Take care with `if value:`, since `False`, `""` and `[]` must all be sent.',
        "Loop over `fields.items()`. Test `isinstance(value, bool)`, then `isinstance(value, list)`, then "
        '`value is not None`. `any("," in item for item in value)` finds a comma.',
    ),
    solution="""
        def as_form(fields):
            form = {}
            for field, value in fields.items():
                if isinstance(value, bool):
                    form[field] = "true" if value else "false"
                elif isinstance(value, list):
                    if any("," in item for item in value):
                        raise ValueError(f"No item of {field} can hold a comma: {value}")
                    form[field] = ",".join(value)
                elif value is not None:
                    form[field] = value
            return form
    """,
    why="""
        "Leave it alone" and "make it empty" are different wishes, and `if value:` confuses them: you could never turn a
        flag off. The comma is refused because nothing later could notice it. The write would succeed, with two tags
        where you meant one.
    """,
    check=check,
    right=[
        Right(change={"elif value is not None:": "else:"}),  # requests leaves None out by itself
        Right(
            code="""
            import json

            def spell(value):
                match value:
                    case bool():
                        return json.dumps(value)
                    case [*items] if "," in "".join(items):
                        raise ValueError(items)
                    case [*items]:
                        return ",".join(items)
                return value

            def as_form(fields):
                return {k: spell(v) for k, v in sorted(fields.items()) if v is not None}
            """
        ),
    ],
    wrong=[
        Wrong("Leave text as it is", change={"form[field] = value": "form[field] = str(value).lower()"}),
        Wrong("Booleans are lower case", change={'"true" if value else "false"': "str(value)"}),
        Wrong("only `None` is left out", change={"in fields.items():": "in [p for p in fields.items() if p[1]]:"}),
        Wrong("only commas added", change={'",".join': '", ".join'}),
        Wrong("clear the field", change={"value is not None": "value"}),
        Wrong("leaves the field alone", change={"elif value is not None:": "else:", "] = value": "] = str(value)"}),
        Wrong("split one tag in two", change={'any("," in item for item in value)': '"," in value'}),
        Wrong("whatever the field is called", change={"isinstance(value, bool)": 'field.startswith("is_")'}),
    ],
)
