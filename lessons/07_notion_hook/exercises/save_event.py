from copy import deepcopy
from os.path import commonprefix

from hooklab.checking import Exercise, Right, Wrong
from hooklab.practice.notion.values import plain

from ._notion import plan_hook


def check(t, save_event):
    hook, source, old, new = plan_hook(t), t.notion.add_source(t.word()), f"{t.word()} {t.word()}", t.word()
    others = {"Description": t.word(), "Category": t.word(), "Status": "Approved", "Priority": 2, "Synced": True}
    for title in (f"{old} v1", old.replace(" ", " *") + "*", f"{old} v2", f"{new} again", f"re {new}", t.word()):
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
            t.expect(not row.in_trash, "keeps the rows", f"{case}, you put a row in the trash. Change it in place.")
            t.expect(
                id in existing or not changed,
                "matches the whole title",
                f"Asked to save `{name}`, you changed the row `{plain(values['Event'])}`. Match the whole title.",
            )
            changed = [key for key in changed if key != "Description" and not (key == "Event" and row.title == name)]
            t.expect(not changed, "keeps the rest", f"You also changed `{changed}`. Send only the description.")
        t.expect(
            len(named) == 1 and len(rows()) == len(before) + (not existing),
            "leaves one row",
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
    save(old, prose(t.random.randint(4100, 9000)), "Given a long description")
    save(t.word(), prose(2001), "Given a new event with a long description")
    save(old, "", "Given an empty description")
    t.notion.page_caps = [0]
    save(old, prose(60), "When the first page was empty and had `has_more: true`")

    for name, only, what in ((old, "/query", "query"), (old, "/v1/pages", "update"), (t.word(), "/v1/pages", "create")):
        t.notion.recover()
        t.notion.fail_next(503, times=None, only=only)
        _, error = t.attempt(lambda name=name: save_event(hook, source.id, name, t.word()))
        t.expect(error, "raises on errors", f"The {what} kept getting 503, and you carried on. Let the error raise.")


SPLIT = "[description[at : at + 2000] for at in range(0, len(description), 2000)]"

exercise = Exercise(
    id="save-event",
    title="Save an event, once",
    name="save_event",
    text="""
        Engineers want to write descriptions into the plan from a task, and tasks get repeated. Write
        `save_event(hook, data_source_id, name, description)`, where `hook` has a `request` method, like `PlanHook`.

        - If a row's `Event` title is exactly `name`, set its `Description`, and change nothing else. At most one row
          has that title. A page of results can be empty and still have more after it.
        - Otherwise, create a row with those two properties.
        - The description is saved exactly. It can be empty, or up to 10,000 characters long.
        - Return the row's id. An error status raises.
    """,
    starter="""
        def save_event(hook, data_source_id, name, description):
            raise NotImplementedError
    """,
    hints=(
        "There are three steps: cut the text into pieces, look for the row with a `title` filter as `properties_of` "
        "does, and then `PATCH` or `POST`.",
        f"The parts are `{SPLIT}`. Keep querying until a page has a result or `has_more` is false.",
    ),
    solution="""
        def find_event(hook, data_source_id, name):
            body = {"filter": {"property": "Event", "title": {"equals": name}}}
            while True:
                page = hook.request("POST", f"v1/data_sources/{data_source_id}/query", json=body)
                if page["results"]:
                    return page["results"][0]
                if not page["has_more"]:
                    return None
                body["start_cursor"] = page["next_cursor"]


        def save_event(hook, data_source_id, name, description):
            parts = [description[at : at + 2000] for at in range(0, len(description), 2000)]
            pieces = [{"text": {"content": part}} for part in parts]
            properties = {"Description": {"rich_text": pieces}}
            row = find_event(hook, data_source_id, name)
            if row:
                hook.request("PATCH", f"v1/pages/{row['id']}", json={"properties": properties})
                return row["id"]
            properties["Event"] = {"title": [{"text": {"content": name}}]}
            new_row = {"parent": {"data_source_id": data_source_id}, "properties": properties}
            return hook.request("POST", "v1/pages", json=new_row)["id"]
    """,
    why="""
        Looking first makes the function safe to repeat, although its `POST` is not. That holds only if a failed or
        unfinished look is never taken for "no such row". Two tasks that save the same new event at the same moment can
        still both create it, so give the job to one task. An empty description becomes `[]`, which clears the property.
    """,
    check=check,
    right=[
        Right(change={"2000": "500", "for part in parts]": 'for part in parts or [""]]'}),
        Right(
            code="""
            def save_event(hook, source, name, description):
                def text(value):
                    return [{"type": "text", "text": {"content": value[i:i + 999]}} for i in range(0, len(value), 999)]

                ids, page = {}, {"has_more": True, "next_cursor": None}
                while page["has_more"]:
                    body = {"start_cursor": page["next_cursor"]}
                    page = hook.request("POST", f"v1/data_sources/{source}/query", json=body)
                    for row in page["results"]:
                        ids["".join(p["plain_text"] for p in row["properties"]["Event"]["title"])] = row["id"]
                if name not in ids:
                    body = {"parent": {"type": "data_source_id", "data_source_id": source}, "properties": {}}
                    ids[name] = hook.request("POST", "v1/pages", json=body)["id"]
                values = {"Event": {"title": text(name)}, "Description": {"rich_text": text(description)}}
                hook.request("PATCH", f"v1/pages/{ids[name]}", json={"properties": values})
                return ids[name]
            """
        ),
    ],
    wrong=[
        Wrong("Saving the same event again, you left 2", change={"if row:": "if False:"}),
        Wrong("Match the whole title", change={'"equals"': '"contains"'}),
        Wrong("Match the whole title", change={'"equals"': '"ends_with"'}),
        Wrong("at most 2000 characters", change={SPLIT: "[description]"}),
        Wrong("has 2,000 characters", change={SPLIT: "[description[:2000]]"}),
        Wrong("is not the text you were given", change={SPLIT: '__import__("textwrap").wrap(description, 2000)'}),
        Wrong("Given an empty description", change={"pieces}}": "pieces}} if parts else {}"}),
        Wrong("the first page was empty", change={'not page["has_more"]': "True"}),
        Wrong("Return the row's id", change={'json=new_row)["id"]': "json=new_row)"}),
        Wrong("You also changed", change={'{"Description":': '{"Synced": {"checkbox": False}, "Description":'}),
        Wrong(
            "The query kept getting 503",
            change={
                "row = find_event(hook, data_source_id, name)": "try:\n        row = find_event(hook, data_source_id, "
                "name)\n    except Exception:\n        row = None"
            },
        ),
    ],
)
