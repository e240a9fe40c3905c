from functools import partial
from urllib.parse import parse_qsl

import requests

from hooklab.checking import brief

NAME = "as_form"


def sent(t, as_form, fields):
    """The pairs that arrive when the answer is passed as `data=`."""
    form = as_form(dict(fields))
    t.expect(isinstance(form, dict), "returns a dict", f"`as_form` returned `{brief(form)}`. Return a dict.")
    body = requests.Request("POST", "https://amplitude.test", data=form).prepare().body
    return parse_qsl(body or "", keep_blank_values=True)


def check(t, as_form):
    a, b, text = t.word().title(), t.word(), f" {t.word().title()}, 50% & blå "
    keep = "Leave a string as it is: `requests` does the encoding."
    cases = [
        ("description", text, text, "keeps strings as they are", keep),
        ("owner", "True", "True", "keeps strings as they are", keep),
        ("is_active", True, "true", "writes booleans as true and false", "Booleans are lower case."),
        (
            "is_required",
            False,
            "false",
            "writes booleans as true and false",
            "`False` is a value, and only `None` is left out.",
        ),
        (
            t.word(),
            True,
            "true",
            "writes booleans as true and false",
            "Go by the value's type, whatever the field is called.",
        ),
        (
            "tags",
            [b + "z", a, b, a],
            f"{b}z,{a},{b},{a}",
            "joins lists with commas",
            "A list is one string: the same order, with only commas added.",
        ),
        (
            t.word(),
            [f"{a} {b}"],
            f"{a} {b}",
            "joins lists with commas",
            "A list is one string, with only commas added.",
        ),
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
        pairs == wanted,
        "converts several fields at once",
        f"For `{fields}`, Amplitude would read `{pairs}`, and not `{wanted}`.",
    )
    for field, items in (("tags", [f"{a}, {b}"]), ("tags", [a, f"{a},{b}", b]), (t.word(), [a, b, f"{a},"])):
        got, error = t.attempt(partial(as_form, {field: items}))
        did = f"raised `{type(error).__name__}`" if error else f"returned `{brief(got)}`"
        t.expect(
            isinstance(error, ValueError),
            "raises on a comma inside an item",
            f"For `{ {field: items} }`, you {did}. Raise `ValueError`: the comma would split one item in two.",
        )
