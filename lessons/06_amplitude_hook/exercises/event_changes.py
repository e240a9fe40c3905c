from copy import deepcopy

from hooklab.checking import Exercise, Right, Wrong, brief


def check(t, event_changes):
    a, b, c = sorted(t.word().title() for _ in range(3))
    empty = '`None` from Amplitude equals `""` in the plan.'
    clear = "An empty value in the plan asks to clear the field."
    named = "Compare the category's name, and return it as the plan spells it."
    cases = [  # the field, what Amplitude holds, what the plan wants, whether that is a change, and advice
        ("description", a, b, True, "Return the plan's value for a field that differs."),
        ("description", a, a, False, "Leave out a field that is already right."),
        ("description", a, a.lower(), True, "Text must match exactly."),
        ("description", f"{a} ", a, True, "Text must match exactly."),
        ("description", f"{a},{b}", f"{b},{a}", True, "Text must match exactly."),
        ("category", {"name": a}, a, False, named),
        ("category", {"name": a + b}, a, True, named),
        ("category", None, a, True, named),
        ("category", None, "", False, empty),
        ("owner", None, "", False, empty),
        ("description", None, "", False, empty),
        ("description", "", "", False, "Leave out a field that is already right."),
        ("owner", None, a, True, "Return the plan's value for a field that differs."),
        ("tags", [b, a, c], [c, b, a], False, "The order of tags does not matter."),
        ("tags", [a, b, c], [b, a], True, "A tag was removed. Return the plan's whole list, as it is."),
        ("tags", [a], [c, a, b], True, "Tags were added. Return the plan's whole list, as it is."),
        ("tags", [], [], False, "Leave out a field that is already right."),
        ("is_active", True, False, True, "`False` is a value, and only `None` leaves a field alone."),
        ("is_active", False, False, False, "Leave out a field that is already right."),
        ("is_active", False, True, True, "Return the plan's value for a field that differs."),
        ("description", a, "", True, clear),
        ("category", {"name": a}, "", True, clear),
        ("tags", [a], [], True, clear),
        *(
            (field, held, None, False, "`None` in the plan leaves the field alone.")
            for field, held in (("owner", a), ("category", {"name": a}), ("tags", [a]), ("is_active", True))
        ),
    ]
    usual = t.amplitude.add("event", t.word(), description=c, category={"name": c}, owner=c, tags=[c]).shown()
    for field, held, value, differs, advice in cases:
        got, error = t.attempt(
            lambda f=field, h=held, v=value: event_changes(deepcopy(usual | {f: h}), {f: deepcopy(v)})
        )
        wanted = {field: value} if differs else {}
        did = f"raised `{brief(error)}`" if error else f"returned `{brief(got)}`"
        t.expect(
            got == wanted,
            "finds a change" if differs else "ignores a spelling",
            f"Amplitude holds `{field}: {held!r}` and the plan wants `{value!r}`. "
            f"You {did}, and not `{wanted}`. {advice}",
        )
    plan = {"owner": None, "description": a, "category": c, "tags": [c], "is_active": False}
    got, wanted = event_changes(deepcopy(usual), deepcopy(plan)), {"description": a, "is_active": False}
    t.expect(got == wanted, "finds every change", f"Two fields differ, `{wanted}`, and you returned `{brief(got)}`.")


exercise = Exercise(
    id="event-changes",
    title="What has really changed?",
    name="event_changes",
    text="""
        Write `event_changes(current, wanted)`. `current` is an event type as Amplitude returns it. `wanted` is the
        plan: some of `description`, `owner` and `category` as text, `tags` as a list, and `is_active` as a boolean.
        Return a dict of the entries of `wanted` that differ, with their values untouched. It sends no request.

        - In `current`, a category is `{"name": ...}` or `None`. Any `None` in `current` equals `""`.
        - The order of tags does not matter. Text must match exactly.
        - `None` in `wanted` means "leave it alone", and is never a change. `""`, `[]` and `False` are ordinary
          values, to be compared like any other.
    """,
    starter="""
        def event_changes(current, wanted):
            raise NotImplementedError
    """,
    hints=(
        "Write a second function that brings one value to a single spelling, and use it on both sides of `!=`.",
        'That function turns `None` into `""`, a dict into its `"name"`, and a list into a `set`. Use it only to '
        "compare, and return the values from `wanted`.",
    ),
    solution="""
        def normal(value):
            if isinstance(value, dict):
                return value["name"]
            if isinstance(value, list):
                return set(value)
            return "" if value is None else value


        def event_changes(current, wanted):
            return {
                field: value
                for field, value in wanted.items()
                if value is not None and normal(value) != normal(current[field])
            }
    """,
    why="""
        One function normalises both sides, so they cannot drift apart. The loop is over `wanted`, so fields that
        the plan does not mention stay as people set them. The result is ready for `as_form` and a `PUT`, and `{}`
        means that there is nothing to send.
    """,
    check=check,
    right=[
        Right(
            code="""
            def event_changes(current, wanted):
                current["category"] = (current["category"] or {}).get("name")
                for field in list(wanted):
                    old, new = current.get(field), wanted[field]
                    if new is None or (sorted(old) == sorted(new) if field == "tags" else (old or "") == (new or "")):
                        del wanted[field]
                return wanted
            """
        ),
    ],
    wrong=[
        Wrong("the category's name", change={'return value["name"]': "return value"}),
        Wrong("order of tags", change={"set(value)": "value"}),
        Wrong("from Amplitude equals", change={'"" if value is None else value': "value"}),
        Wrong("`False` is a value", change={"if value is not None and": "if value and"}),
        Wrong("leaves the field alone", change={"value is not None and ": ""}),
        Wrong("whole list, as it is", change={"field: value": "field: normal(value)"}),
        Wrong("match exactly", change={"is None else value": "is None else str(value).strip()"}),
        Wrong("match exactly", change={"is None else value": "is None else str(value).lower()"}),
    ],
)
