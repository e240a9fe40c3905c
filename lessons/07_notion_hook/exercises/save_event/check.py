from copy import deepcopy
from os.path import commonprefix

from hooklab.practice.notion.values import plain

from .._notion import plan_hook

NAME = "save_event"


def check(t, save_event):
    hook, source, old, new = plan_hook(t), t.notion.add_source(t.word()), f"{t.word()} {t.word()}", t.word()
    others = {"Description": t.word(), "Category": t.word(), "Status": "Approved", "Priority": 2, "Synced": True}
    for title in (f"{old} v1", old.replace(" ", " *") + "*", f"{old} v2", f"{new} again", f"re {new}", new.upper()):
        t.notion.add_row(source, {"Event": title, **others})  # stars mark a bold piece
    t.notion.shorten_pages(3)

    def rows():
        return [row for row in t.notion.rows.values() if row.source_id == source.id and not row.in_trash]

    def prose(length):
        return "".join(f"{t.word()} på {t.word()}.\n" for _ in range(length // 20 + 1))[:length]

    def save(name, description, case):
        before = {row.id: deepcopy(row.values) for row in rows()}
        existing = [row.id for row in rows() if row.title == name]
        got = save_event(hook, source.id, name, description)
        named = [row for row in rows() if row.title == name]
        for id, values in before.items():
            row = t.notion.rows[id]
            changed = [key for key in values if row.values[key] != values[key]]
            if row.in_trash:
                t.fail("keeps the rows", f"{case}, you put a row in the trash. Change it in place.")
            if changed and id not in existing:
                t.fail(
                    "matches the whole title",
                    f"Asked to save `{name}`, you changed the row `{plain(values['Event'])}`. Match the whole title.",
                )
            changed = [key for key in changed if key != "Description" and not (key == "Event" and row.title == name)]
            if changed:
                t.fail("changes only the description", f"You also changed `{changed}`. Send only the description.")
        t.expect(
            len(named) == 1 and len(rows()) == len(before) + (not existing),
            "leaves one row with that title",
            f"{case}, you left {len(named)} rows with that title, and {len(rows())} in all. "
            f"There should be one, and {len(before) + (not existing)} in all.",
        )
        saved = plain(named[0].values["Description"])
        at = len(commonprefix([saved, description]))
        t.expect(
            saved == description,
            "saves the whole text",
            f"{case}, the row's description has {len(saved):,} characters and is not the text you were given, "
            f"which has {len(description):,}. From index {at:,}, it reads `{saved[at : at + 12]!r}` "
            f"in place of `{description[at : at + 12]!r}`.",
        )
        t.expect(got == named[0].id, "returns the id", f"{case}, you returned `{got!r:.60}`. Return the row's id.")

    save(new, prose(30), "For a new event")
    save(new, prose(40), "Saving the same event again")
    save(old, prose(50), "For an event that was already in the plan")
    save(old, prose(10_000), "Given a long description")
    save(t.word(), prose(2001), "Given a new event with a long description")
    save(old, "", "Given an empty description")
    t.notion.page_caps = [0, 0, 0]
    save(old, prose(60), "When the first pages were empty and had `has_more: true`")

    for name, only, what in ((old, "/query", "query"), (old, "/v1/pages", "update"), (t.word(), "/v1/pages", "create")):
        t.notion.recover()
        t.notion.fail_next(503, times=None, only=only)
        _, error = t.attempt(lambda name=name: save_event(hook, source.id, name, t.word()))
        t.expect(
            error,
            "lets an API error propagate",
            f"The {what} kept getting 503, and you carried on. Let the error raise.",
        )
