from hooklab.checking import Exercise, Right, Wrong

from ._plan import World, contradiction, cut, lookalike, outage, twice


def compare(t, world, plan):
    t.expect(
        isinstance(plan, dict)
        and isinstance(plan.get("approved"), dict)
        and isinstance(plan.get("retired"), list)
        and all(isinstance(name, str) for name in plan["retired"]),
        "has the shape",
        f"You returned `{plan!r:.80}`. Return a dict with a dict under `approved` and a list of names under `retired`.",
    )
    for key, wanted in (("approved", world.approved), ("retired", world.retired)):
        t.expect(all(plan[key]), "skips nameless rows", f"`{key}` has an empty name. Skip a row that has no name.")
        padded = [name for name in plan[key] if name != str(name).strip()]
        t.expect(not padded, "trims names", f"`{key}` holds `{padded[:1]}`. Trim the spaces round each name.")
        strays = [name for name in plan[key] if name not in wanted]
        t.expect(not strays, "goes by status", f"`{key}` holds `{strays[:1]}`, which no {key.title()} row names.")
        t.expect(
            sorted(plan[key]) == sorted(wanted),
            "has every row",
            f"`{key}` holds {len(plan[key])} names, and the plan has {len(wanted)}. Read every page, once, "
            "and let no Draft take another row's place.",
        )
    for name, wanted in world.approved.items():
        got = plan["approved"][name]
        for field, value in wanted.items():
            t.expect(isinstance(got, dict) and field in got, "has the shape", f"`{name}` has no `{field}` key.")
            same = got[field] == value
            if field == "properties" and isinstance(got[field], list):
                same = sorted(got[field], key=str) == sorted(value)
            why = " A blank is `None`, so that nobody writes it over a real value." if value is None else ""
            t.expect(same, "has the values", f"A row's {field} should be `{value!r}`, not `{got[field]!r:.80}`.{why}")


def reversed_contradiction(world):
    world.add_row(world.new, "Retired")
    return "One event had both a Retired and an Approved row"


def retired_twice(world):
    world.add_row(world.doomed, "Retired")
    return "One event had two Retired rows"


def check(t, read_plan):
    world = World(t)
    compare(t, world, read_plan(world.source.id))
    world.add_row(" ", "Approved")
    compare(t, world, read_plan(world.source.id))
    for trouble in (outage, cut, contradiction, reversed_contradiction, twice, retired_twice, lookalike):
        world = World(t)
        when = trouble(world)
        plan, error = t.attempt(lambda world=world: read_plan(world.source.id))
        if error:
            continue
        # Further queries can get past a cut.
        whole = trouble is cut and len(plan["approved"]) + len(plan["retired"]) >= len(world.approved) + len(
            world.retired
        )
        t.expect(whole, "raises on a doubtful plan", f"{when}, and you returned a plan all the same. Raise.")
        compare(t, world, plan)


ROWS = 'NotionHook("notion").iter_rows(data_source_id)'
TAKEN = "name in approved or name in retired"

exercise = Exercise(
    id="read-plan",
    title="What the plan asks for",
    name="read_plan",
    text="""
        Write `read_plan(data_source_id)`. It reads the plan through the connection `notion`, with any hook, and returns
        what the plan asks for, in any order:

        ```python
        {
            "approved": {
                "Van Left": {"description": "It left.", "category": None, "properties": ["depot"]},
            },
            "retired": ["Fax Received"],
        }
        ```

        - A blank description or category is `None`. A row that lists no properties has `[]`.
        - Trim the spaces round each event's name, before you do anything else with it.
        - Ignore Drafts, and rows with no name. A Draft may share its name with another row.
        - Raise if two of the remaining rows have the same name.
        - Never return part of the plan. Raise if a page keeps failing, or Notion marks the result `incomplete`.
    """,
    starter="""
        from hooklab_provider.hooks.notion import NotionHook
        from hooklab_provider.notion_values import plain_values


        def read_plan(data_source_id):
            raise NotImplementedError
    """,
    hints=(
        "The provider's `iter_rows` already follows the cursor, and raises on a partial result. What is left for you "
        "is to decide, row by row: ignore it, refuse it or keep it.",
        "Take `row['Event'].strip()`, and skip the rows to ignore. Then raise if the name is in either collection. "
        '`plain_values` gives an empty description as `""`, and `"" or None` is `None`.',
    ),
    solution="""
        from hooklab_provider.hooks.notion import NotionHook
        from hooklab_provider.notion_values import plain_values


        def read_plan(data_source_id):
            approved, retired = {}, []
            for row in map(plain_values, NotionHook("notion").iter_rows(data_source_id)):
                name = row["Event"].strip()
                if not name or row["Status"] not in ("Approved", "Retired"):
                    continue
                if name in approved or name in retired:
                    raise ValueError(f"The plan has more than one row for {name!r}.")
                if row["Status"] == "Retired":
                    retired.append(name)
                else:
                    approved[name] = {
                        "description": row["Description"] or None,
                        "category": row["Category"],
                        "properties": row["Properties"],
                    }
            return {"approved": approved, "retired": retired}
    """,
    why="""
        The loop uses up the generator, so any error from Notion is raised before the caller has a plan to act on. Two
        rows for one name raise because there is no right guess: with one Approved and one Retired, a sync would
        create the event type and delete it again, every night. The message names the event, since a person has to
        mend it in Notion. The trimming comes first, so that a name of one space counts as blank, and a stray space
        cannot hide a second row.
    """,
    check=check,
    right=[
        Right(
            code="""
            from hooklab_provider.hooks.notion import NotionHook
            from hooklab_provider.notion_values import plain_values

            def read_plan(data_source_id):
                def having(status):
                    only = {"property": "Status", "status": {"equals": status}}
                    rows = map(plain_values, NotionHook("notion").iter_rows(data_source_id, only))
                    rows = [row | {"Event": " ".join(row["Event"].split())} for row in rows]
                    return [{k.lower(): v for k, v in row.items()} for row in rows if row["Event"]]

                old, new = having("Retired"), having("Approved")
                assert len({row["event"] for row in old + new}) == len(old + new)
                new = {row["event"]: row | {"description": row["description"] or None} for row in new}
                return {"retired": sorted(row["event"] for row in old), "approved": new}
            """
        ),
        Right(change={'row["Properties"]': 'sorted(row["Properties"], reverse=True)'}),
    ],
    wrong=[
        Wrong(
            "Read every page",
            change={ROWS: 'NotionHook("notion").request("POST", f"v1/data_sources/{data_source_id}/query")["results"]'},
        ),
        Wrong("Skip a row that has no name", change={"not name or ": ""}),
        Wrong("Trim the spaces", change={".strip()": ""}),
        Wrong("Trim the spaces", change={".strip()": ".rstrip()"}),
        Wrong("Skip a row that has no name", change={"not name or ": 'not row["Event"] or '}),
        Wrong("A blank is `None`", change={" or None": ""}),
        Wrong("both an Approved and a Retired row", change={TAKEN: "False"}),
        Wrong(
            "and an Approved row", change={TAKEN: 'name in approved or name in retired and row["Status"] == "Retired"'}
        ),
        Wrong("two Retired rows", change={TAKEN: 'name in approved or name in retired and row["Status"] != "Retired"'}),
        Wrong(
            "kept answering `503`",
            change={
                ROWS: "rows(data_source_id)",
                "def read_plan": f"def rows(data_source_id):\n    try:\n        yield from {ROWS}\n"
                "    except Exception as error:\n        print(error)\n\ndef read_plan",
            },
        ),
    ],
)
