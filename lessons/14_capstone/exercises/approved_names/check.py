from hooklab.checking.trial import brief

NAME = "approved_names"


def check(t, approved_names):
    source, wanted = t.notion.add_source(t.word()), [f"{t.word()} {t.word()}" for _ in range(3)]
    for name in (wanted[0], f"{wanted[1]} ", f" {wanted[2]}", "", "  "):
        t.notion.add_row(source, {"Event": name, "Status": "Approved"})
    for status in ("Draft", "Retired"):
        t.notion.add_row(source, {"Event": t.word(), "Status": status})
    names = approved_names(source.id)
    seen = f"You returned `{brief(names)}`."
    is_list = isinstance(names, list) and all(isinstance(name, str) for name in names)
    t.expect(is_list, "returns a list of names", f"{seen} Return a list of strings.")
    if any(name != name.strip() for name in names):
        t.fail("strips the spaces", f"{seen} Remove the spaces from both ends of each name.")
    if "" in names:
        t.fail("skips rows with no name", f"{seen} Skip a row whose name is empty after you strip it.")
    t.expect(sorted(names) == sorted(wanted), "finds the Approved rows", f"{seen} The Approved names are `{wanted}`.")
