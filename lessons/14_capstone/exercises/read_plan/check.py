from .._plan import TROUBLES, World, cut

NAME = "read_plan"


def compare(t, world, plan):
    t.expect(
        isinstance(plan, dict)
        and isinstance(plan.get("approved"), dict)
        and isinstance(plan.get("retired"), list)
        and all(isinstance(name, str) for name in plan["retired"]),
        "returns the right structure",
        f"You returned `{plan!r:.80}`. Return a dict with a dict under `approved` and a list of names under `retired`.",
    )
    for key, wanted in (("approved", world.approved), ("retired", world.retired)):
        if not all(plan[key]):
            t.fail("skips rows with no name", f"`{key}` has an empty name. Skip a row that has no name.")
        if padded := [name for name in plan[key] if name != str(name).strip()]:
            t.fail("strips the spaces", f"`{key}` holds `{padded[:1]}`. Strip the spaces around each name.")
        strays = [name for name in plan[key] if name not in wanted]
        for stray in strays[:1]:
            is_cut = any(name.startswith(str(stray)) for name in wanted)
            why = " A title can come in several pieces: join them all." if is_cut else ""
            t.fail("sorts the rows by status", f"`{key}` holds `{stray!r}`, which no {key.title()} row names.{why}")
        t.expect(
            sorted(plan[key]) == sorted(wanted),
            "reads every row",
            f"`{key}` holds {len(plan[key])} names, and the plan has {len(wanted)}. Read every page, once, "
            "and let no Draft take another row's place.",
        )
    for name, wanted in world.approved.items():
        got = plan["approved"][name]
        for field, value in wanted.items():
            t.expect(
                isinstance(got, dict) and field in got, "returns the right structure", f"`{name}` has no `{field}` key."
            )
            same = got[field] == value
            if field == "properties" and isinstance(got[field], list):
                same = sorted(got[field], key=str) == sorted(value)
            why = " A blank is `None`, so that nobody writes it over a real value." if value is None else ""
            t.expect(
                same,
                "keeps each row's values",
                f"A row's {field} should be `{value!r}`, not `{got[field]!r:.80}`.{why}",
            )


def check(t, read_plan):
    world = World(t)
    compare(t, world, read_plan(world.source.id))
    world.add_row(" ", "Approved")
    world.add_row("", "Retired")
    compare(t, world, read_plan(world.source.id))
    for trouble in TROUBLES:
        world = World(t)
        when = trouble(world)
        plan, error = t.attempt(lambda world=world: read_plan(world.source.id))
        if error:
            continue
        # Further queries can get past a cut.
        whole = trouble is cut and all(len(plan[key]) >= len(getattr(world, key)) for key in ("approved", "retired"))
        t.expect(whole, "raises on a bad plan", f"{when}, and you returned a plan all the same. Raise.")
        compare(t, world, plan)
