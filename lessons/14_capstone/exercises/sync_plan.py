import re
from dataclasses import replace

from hooklab.checking import Exercise, Right, Wrong

from ._plan import World, contradiction, cut, is_write, lookalike, outage, twice

CRASHES = {  # the write that lands last, as a pattern for its "METHOD /path"
    "creating an event type": "POST .*/event",
    "creating a category": "POST .*/category",
    "creating a property": "POST .*/event-property",
    "restoring an event type": "POST .*/event/.*/restore",
    "a delete": "DELETE .*",
}


def night(t, sync, world):
    """One call of the sync. Returns its exception, if any."""
    t.wire.clear()
    return t.attempt(lambda: sync(world.source.id))[1]


def expect_match(t, sync, world, when):
    if error := night(t, sync, world):
        if when == "After a first run":
            raise error  # which shows the learner's own line
        said = f"{type(error).__name__}: {error}".replace("`", "'")
        t.fail("finishes", f"{when}, the result was `{said:.250}`. That run should have finished without raising.")
    if difference := world.difference():
        t.fail(difference[0], f"{when}, {difference[1]}")


def expect_quiet(t, sync, world):
    expect_match(t, sync, world, "After a run with nothing to do")
    if writes := [sent.request for sent in t.wire if is_write(sent.request)]:
        t.fail(
            "writes only what differs",
            f"Amplitude already matched the plan, and you still sent `{writes[0].method} {writes[0].path}`. "
            "Read first, and write only what differs: a refused write counts too.",
        )


def ordinary_nights(t, sync):
    world = World(t)
    expect_match(t, sync, world, "After a first run")
    expect_quiet(t, sync, world)
    world.add_row(" ", "Approved")
    world.edit(world.new, "Description", t.word())
    world.edit(world.new, "Properties", [*world.approved[world.new]["properties"], t.word()])
    world.remember()
    expect_match(t, sync, world, "After somebody edited a row in Notion and you ran again")
    t.amplitude.find("event", world.stale).fields["category"] = None
    world.remember()
    expect_match(t, sync, world, "After somebody edited Amplitude by hand and you ran again")


def rate_limits(t, sync):
    world, seconds = World(t), t.random.randint(4, 9)
    t.notion.fail_next(429, retry_after=seconds, after=1, only="/query")
    t.amplitude.fail_next(429, after=t.random.randint(1, 4), only="GET")
    t.amplitude.fail_next(429, times=2, only="POST")
    expect_match(t, sync, world, "After a run that met a few 429s")
    pauses = []
    for index, sent in enumerate(t.wire):
        again = next((later for later in t.wire[index + 1 :] if later.request.url == sent.request.url), None)
        if sent.reply.status != 429 or again is None:
            continue
        if "Retry-After" not in sent.reply.headers:
            pauses.append(again.at - sent.at)
            continue
        t.expect(
            again.at - sent.at >= seconds - 0.01,
            "honours Retry-After",
            f"Notion sent `Retry-After: {seconds}`, and you asked again sooner. Wait at least that many seconds.",
        )
    slept = [pause for pause in t.clock.sleeps if pause > 0]  # one of these was for Notion
    t.expect(
        len(slept) > 1 or max(pauses, default=1) > 0.1,
        "waits after a 429",
        "Amplitude's `429` had no `Retry-After`, and you asked again at once. Back off even when no time is given.",
    )


def doubtful_plan(t, sync, trouble):
    world = World(t)
    when, error = trouble(world), night(t, sync, world)
    if trouble is cut and not error and not world.difference():
        return  # further queries got past the cut
    t.expect(
        not any(sent.request.method == "DELETE" for sent in t.wire),
        "deletes only on a whole plan",
        f"{when}, and you sent a `DELETE`. Read and check the whole plan before you delete anything.",
    )
    t.expect(error, "raises on a doubtful plan", f"{when}, and you returned as usual. Raise, so that the task fails.")


def crash(t, sync, what, pattern):
    world = World(t)
    answer = t.amplitude.answer

    def failing(request):
        reply = answer(request)
        if re.fullmatch(pattern, f"{request.method} {request.path}") and reply.status == 200:
            t.amplitude.fail_next(503, times=None)
            return replace(reply, dropped=True)
        return reply

    t.amplitude.answer = failing
    error = night(t, sync, world)
    t.expect(
        error or not world.difference(),
        "raises when it cannot finish",
        "Amplitude went down halfway, and you returned as usual with work undone. Raise, or Airflow will not retry.",
    )
    t.amplitude.answer = answer
    t.amplitude.recover()
    expect_match(t, sync, world, f"Amplitude went down just after {what}, whose response was lost. After the next run")
    expect_quiet(t, sync, world)


def check(t, sync):
    ordinary_nights(t, sync)
    rate_limits(t, sync)
    for trouble in (outage, cut, contradiction, twice, lookalike):
        doubtful_plan(t, sync, trouble)
    for what, pattern in CRASHES.items():
        crash(t, sync, what, pattern)


OWN_HOOKS = """
import time
from urllib.parse import quote

from airflow.providers.http.hooks.http import HttpHook

def client(conn_id, root):
    hook = HttpHook("GET", conn_id)
    session = hook.get_conn()
    if conn_id == "notion":
        token = hook.get_connection(conn_id).password
        session.headers.update({"Authorization": f"Bearer {token}", "Notion-Version": "2025-09-03"})

    def call(method, path, forgive=(), **options):
        for attempt in range(4):
            response = session.request(method, hook.url_from_endpoint(root + path), timeout=9, **options)
            if response.status_code != 429:
                break
            time.sleep(int(response.headers.get("Retry-After", 2**attempt)))
        if response.status_code in forgive:
            return None
        response.raise_for_status()
        return response.json()

    return call

def sync(data_source_id):
    notion, amplitude = client("notion", "v1/"), client("amplitude", "api/2/taxonomy/")
    plan, body = {}, {}
    while body is not None:
        page = notion("POST", f"data_sources/{data_source_id}/query", json=body)
        assert "request_status" not in page
        for row in page["results"]:
            cells = {name: cell[cell["type"]] for name, cell in row["properties"].items()}
            name = "".join(piece["plain_text"] for piece in cells["Event"]).strip()
            if name and cells["Status"]["name"] != "Draft":
                assert name not in plan
                plan[name] = cells | {"id": row["id"]}
        body = {"start_cursor": page["next_cursor"]} if page["has_more"] else None
    categories = {category["name"] for category in amplitude("GET", "category")["data"]}
    for name, cells in sorted(plan.items()):
        path = "event/" + quote(name, safe="")
        found = amplitude("GET", path, [400])
        if cells["Status"]["name"] == "Retired":
            if found:
                amplitude("DELETE", path)
            continue
        if not found and not amplitude("POST", "event", [409], data={"event_type": name}):
            amplitude("POST", path + "/restore")
        now, changes = (found or amplitude("GET", path))["data"], {}
        text = "".join(piece["plain_text"] for piece in cells["Description"])
        if text and text != now["description"]:
            changes["description"] = text
        if cells["Category"] and cells["Category"]["name"] != (now["category"] or {}).get("name"):
            changes["category"] = category = cells["Category"]["name"]
            if category not in categories:
                amplitude("POST", "category", data={"category_name": category})
                categories.add(category)
        if changes:
            amplitude("PUT", path, data=changes)
        scope = {"event_type": name}
        held = {item["event_property"] for item in amplitude("GET", "event-property", params=scope)["data"]}
        for part in {option["name"] for option in cells["Properties"]} - held:
            if not amplitude("POST", "event-property", [409], data=scope | {"event_property": part}):
                amplitude("POST", f"event-property/{quote(part, safe='')}/restore", data=scope)
        if not cells["Synced"]:
            notion("PATCH", f"pages/{cells['id']}", json={"properties": {"Synced": {"checkbox": True}}})
"""
EVENT = 'amplitude.upsert_event_type(name, row["Description"] or None, category=row["Category"])'
EXISTS = "amplitude.get_event_type(name) is not None"
WAIT = 'int(response.headers.get("Retry-After", 2**attempt))'
APPLY = "        apply_row(amplitude, name, row)"

exercise = Exercise(
    id="sync-plan",
    title="The sync",
    name="sync",
    text="""
        Write `sync(data_source_id)`, which meets the specification above, through the connections `notion` and
        `amplitude`. The design is yours, and so is the choice of hooks. It may call your `read_plan`, and may return
        anything. Make the hooks inside it, because the check changes the credentials.

        The check makes up a plan of about 15 rows, three to a page. Names can hold spaces, `&`, `?`, `#`, `%` and `+`,
        but no `/`. In Amplitude, an event type may be missing, out of date, deleted or hidden, and a property or a
        category missing. A property may be deleted, too. In Notion, a Draft may share its name with another row,
        and an event's name may have spaces round it.

        - It runs your sync twice, and the second run must write nothing. Then it edits each side, and runs it again.
        - It sends `429` from both APIs, twice in a row at most. Your sync must wait, and finish in the same call.
        - It makes a page fail, marks a result `incomplete`, and gives two rows one name. Each time, you must raise
          and delete nothing.
        - Amplitude carries out a write, and goes down before it answers. You must raise. When Amplitude is back, a
          second run must end in a match, and a third must write nothing.

        One call may send up to 300 requests. The check skips your waits, unless they are in threads of your own.
    """,
    starter="""
        from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
        from hooklab_provider.hooks.notion import NotionHook
        from hooklab_provider.notion_values import plain_values


        def sync(data_source_id):
            raise NotImplementedError
    """,
    hints=(
        "Work in two stages: get the whole plan, and only then go through it. For each item, ask what is there now. "
        "Put your finger between any two writes: if the worker died there, would the next run still do the second?",
        "For an Approved row, call `upsert_event_type`, then `upsert_event_property` for each property, whatever the "
        "first call returned. For a Retired row, delete only if `get_event_type` finds it. Catch no exceptions.",
    ),
    solution="""
        from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
        from hooklab_provider.hooks.notion import NotionHook
        from hooklab_provider.notion_values import plain_values


        def whole_plan(data_source_id):
            plan = {}
            for row in map(plain_values, NotionHook("notion").iter_rows(data_source_id)):
                name = row["Event"].strip()
                if name and row["Status"] in ("Approved", "Retired"):
                    if name in plan:
                        raise ValueError(f"The plan has more than one row for {name!r}.")
                    plan[name] = row
            return plan


        def apply_row(amplitude, name, row):
            if row["Status"] == "Approved":
                amplitude.upsert_event_type(name, row["Description"] or None, category=row["Category"])
                for event_property in row["Properties"]:
                    amplitude.upsert_event_property(event_property, name)
            elif amplitude.get_event_type(name) is not None:
                amplitude.delete_event_type(name)


        def sync(data_source_id):
            amplitude = AmplitudeTaxonomyHook("amplitude")
            plan = whole_plan(data_source_id)
            for name, row in plan.items():
                apply_row(amplitude, name, row)
    """,
    why="""
        There is no recovery code, because every run compares each item, one by one, with what Amplitude holds
        now. A write whose response was lost raises, and the next
        run finds out whether it landed by reading. The hooks deal with pages and `429`. Everything else is left to
        raise, since an exception is how a task asks Airflow for another try.
    """,
    check=check,
    right=[
        Right(code="from hooklab_provider.example_dags.tracking_plan_sync import sync"),
        Right(code=OWN_HOOKS),
        Right(  # carries on past a failed row, and raises at the end
            change={
                "    for name, row in plan.items():": "    errors = []\n    for name, row in sorted(plan.items()):",
                APPLY: f"        try:\n    {APPLY}\n        except Exception as error:\n"
                "            errors.append(error)\n    if errors:\n        raise ExceptionGroup('sync', errors)",
            }
        ),
    ],
    wrong=[
        Wrong("It is blank in Notion", change={" or None": ""}),
        Wrong(
            "you still sent `DELETE",
            code=OWN_HOOKS,
            change={"if found:": "if True:", '"DELETE", path': '"DELETE", path, [400]'},
        ),
        Wrong("Trim each name", code=OWN_HOOKS, change={".strip()": ""}),
        Wrong("spaces round the name", change={".strip()": ".rstrip()"}),
        Wrong(
            "differed only by a space",
            change={"if name in plan:": 'if row["Event"] in [other["Event"] for other in plan.values()]:'},
        ),
        Wrong("is still in Amplitude", change={EXISTS: "False"}),
        Wrong("lists leave it out", change={EXISTS: 'name in [e["event_type"] for e in amplitude.list_event_types()]'}),
        Wrong(
            "Delete only an event type whose row is Retired",
            change={
                APPLY: f"{APPLY}\n    for event in amplitude.list_event_types():\n"
                '        if event["event_type"] not in plan:\n'
                '            amplitude.delete_event_type(event["event_type"])'
            },
        ),
        Wrong("may still lack some", change={EVENT: f'if {EVENT} == "unchanged":\n            return'}),
        Wrong(
            "edited a row in Notion",
            code=OWN_HOOKS,
            change={
                "sorted(plan.items()):": 'sorted(plan.items()):\n        if cells["Synced"]:\n            continue'
            },
        ),
        Wrong("met a few 429s", change={'Hook("amplitude")': 'Hook("amplitude", attempts=1)'}),
        Wrong("you asked again sooner", code=OWN_HOOKS, change={WAIT: "0.1"}),
        Wrong(
            "`incomplete`, and you sent a `DELETE`",
            code=OWN_HOOKS,
            change={'assert "request_status" not in page': "pass"},
        ),
        Wrong(
            "first page, and you sent a `DELETE`",
            change={
                "plan[name] = row": "plan[name] = row\n"
                '            apply_row(AmplitudeTaxonomyHook("amplitude"), name, row)'
            },
        ),
        Wrong(
            "two Approved rows",
            change={"if name in plan:": 'if plan.get(name, row)["Status"] != row["Status"]:'},
        ),
        Wrong("a Retired row, and you", change={"if name in plan:": "if False:"}),
        Wrong(
            "Airflow will not retry",
            change={APPLY: f"        try:\n    {APPLY}\n        except Exception as error:\n            print(error)"},
        ),
        Wrong(  # fills a blank description only in the run that created the event type
            "whose response was lost",
            code=OWN_HOOKS,
            change={"if text and": 'if (now["description"] or not found) and text and'},
        ),
    ],
)
