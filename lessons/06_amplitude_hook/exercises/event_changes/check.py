from copy import deepcopy

from hooklab.checking import brief
from hooklab.checking.verdict import own_line

NAME = "event_changes"


def check(t, event_changes):
    a, b, c = sorted(t.word().title() for _ in range(3))
    empty = '`None` from Amplitude equals `""` in the plan.'
    clear = "An empty value in the plan asks to clear the field."
    named = "Compare the category's name, and return it as the plan spells it."
    cases = [  # the field, what Amplitude holds, what the plan wants, whether that is a change, and advice
        ("description", a, b, True, "Return the plan's value for a field that differs."),
        ("description", a, a, False, "Leave out a field that is already right."),
        ("description", a, a.lower(), True, "Strings must match exactly."),
        ("description", f"{a} ", a, True, "Strings must match exactly."),
        ("description", a, f"{a} ", True, "Strings must match exactly."),
        ("description", f"{a},{b}", f"{b},{a}", True, "Strings must match exactly."),
        ("category", {"name": a}, a, False, named),
        ("category", {"name": a + b}, a, True, named),
        ("category", {"name": a}, a.lower(), True, "Strings must match exactly."),
        ("category", None, a, True, named),
        ("category", None, "", False, empty),
        ("owner", None, "", False, empty),
        ("description", None, "", False, empty),
        ("description", "", "", False, "Leave out a field that is already right."),
        ("owner", None, a, True, "Return the plan's value for a field that differs."),
        ("tags", [b, a, c], [c, b, a], False, "The order of tags does not matter."),
        ("tags", [a, b, c], [b, a], True, "A tag was removed. Return the plan's whole list, as it is."),
        ("tags", [a], [c, a, b], True, "Tags were added. Return the plan's whole list, as it is."),
        ("tags", [a, b], [a, c], True, "A tag was replaced. Compare the tags themselves."),
        ("tags", [a], [a.lower()], True, "Strings must match exactly, in a tag too."),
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
        situation = f"Amplitude holds `{field}: {held!r}` and the plan wants `{value!r}`."
        if error and not own_line(error):
            raise error
        if error:
            t.fail("runs", situation)  # the verdict puts their error and its line first
        t.expect(
            got == wanted,
            "returns a field that differs" if differs else "leaves out a field that needs no change",
            f"{situation} You returned `{brief(got)}`, and not `{wanted}`. {advice}",
        )
    plan = {"owner": None, "description": a, "category": c, "tags": [c], "is_active": False}
    got, wanted = event_changes(deepcopy(usual), deepcopy(plan)), {"description": a, "is_active": False}
    t.expect(
        got == wanted,
        "compares several fields at once",
        f"Two fields differ, `{wanted}`, and you returned `{brief(got)}`.",
    )
