from hooklab.checking import Exercise, Right, Wrong

from ._notion import expect_rows, plan_hook, relay, table


def scenario(t, cap, count, place=None, otherwise=None):
    """Three rows to a page at most, and page 2 is empty. A cut result says so on page `place`, or else the last."""
    t.fresh()
    source, rows = table(t, [t.word()] * count)
    t.notion.cap_results(cap)
    t.notion.shorten_pages(3)
    t.notion.cap_shown_early, t.notion.page_caps = True, [3, 0]
    signal, number = None, 0

    def move_signal(page, is_first):
        nonlocal signal, number
        signal, number = (page.pop("request_status", None), 1) if is_first else (signal, number + 1)
        status = signal if signal and (number == place or not (place or page["has_more"])) else otherwise
        if status:
            page["request_status"] = status

    relay(t, move_signal)
    return plan_hook(t), source, rows


def check(t, all_rows):
    cap, complete = t.random.randint(10, 12), {"type": "complete"}
    for limit, status, when in (
        (10_000, None, "For a whole result with no `request_status`"),
        (cap, complete, "For a whole result whose `request_status` has the type `complete`"),
    ):
        hook, source, rows = scenario(t, limit, cap, otherwise=status)
        got, error = t.attempt(lambda hook=hook, source=source: all_rows(hook, source.id))
        if error and (not t.wire or t.wire[-1].reply.status != 200):
            raise error
        t.expect(not error, "accepts a whole result", f"{when}, you raised `{error!r:.100}`. Return the rows.")
        t.expect(isinstance(got, list), "returns a list", f"You returned a `{type(got).__name__}`. Return a list.")
        expect_rows(t, got, rows, when)

    for place, status, where in (
        (None, None, "The last page"),
        (1, None, "Only the first page"),
        (3, complete, "Only a page in the middle"),
        (2, None, "Only an empty page"),
    ):
        hook, source, rows = scenario(t, cap, cap + t.random.randint(1, 4), place, status)
        got, error = t.attempt(lambda hook=hook, source=source: all_rows(hook, source.id))
        if not error:
            t.expect(isinstance(got, list), "notices the cut", f"For a cut result you returned `{got!r:.60}`. Raise.")
            t.expect(
                len(got) >= len(rows),
                "notices the cut",
                f"{where} said `incomplete`, and you returned {len(got)} of {len(rows)} rows as if that were all. "
                "Look at `request_status` on every page.",
            )
            expect_rows(t, got, rows, "For a result that was cut short")

    hook, source, rows = scenario(t, 10_000, cap)
    t.notion.fail_next(503, after=1, times=None)
    got, error = t.attempt(lambda: all_rows(hook, source.id))
    t.expect(error, "raises on errors", "Page 2 kept getting 503, and you returned as usual. Let the error raise.")


TEST = 'page.get("request_status", {}).get("type") == "incomplete"'

exercise = Exercise(
    id="cut-short",
    title="All of it, or an error",
    name="all_rows",
    text="""
        A clean-up job will delete from Amplitude every event type that is not in the plan, so a partial plan would do
        real harm. Write `all_rows(hook, data_source_id)`, where `hook` has a `request` method, like `PlanHook`.

        - Return a list of all the data source's page objects. Pages can be short or empty.
        - Never return a part. Raise if any page has a `request_status` whose `type` is `"incomplete"`. (Fetching the
          missing rows with further queries also passes.)
        - On other pages that key is missing, or its `type` is `"complete"`. Do not rely on the size of the cap.
        - An error status raises.
    """,
    starter="""
        def all_rows(hook, data_source_id):
            raise NotImplementedError
    """,
    hints=(
        "The loop is the one from `iter_rows`, with a list in place of `yield`. Where must the new test go?",
        f"Straight after each request, raise if `{TEST}`.",
    ),
    solution="""
        def all_rows(hook, data_source_id):
            rows, body = [], {}
            while True:
                page = hook.request("POST", f"v1/data_sources/{data_source_id}/query", json=body)
                if page.get("request_status", {}).get("type") == "incomplete":
                    raise RuntimeError(f"Notion cut the result short: {page['request_status']}")
                rows += page["results"]
                if not page["has_more"]:
                    return rows
                body["start_cursor"] = page["next_cursor"]
    """,
    why="""
        The test comes first in the loop, so no page escapes it. Returning a list is a choice, too. A generator would
        have handed over thousands of rows before the bad news, and a job that acts on what is absent must know that it
        has everything before it starts.
    """,
    check=check,
    right=[
        Right(change={"json=body": 'json={**body, "page_size": 1}'}),
        Right(
            code="""
            def all_rows(hook, data_source_id):
                found, question = {}, {"sorts": [{"timestamp": "created_time", "direction": "ascending"}]}
                while True:
                    cut, cursor, before = False, {}, len(found)
                    while cursor is not None:
                        page = hook.request("POST", f"v1/data_sources/{data_source_id}/query", json=question | cursor)
                        cut |= page.get("request_status", {}).get("type") == "incomplete"
                        found |= {row["id"]: row for row in page["results"]}
                        cursor = {"start_cursor": page["next_cursor"]} if page["has_more"] else None
                    if not cut:
                        return list(found.values())
                    assert len(found) > before
                    mark = max(row["created_time"] for row in found.values())
                    question["filter"] = {"timestamp": "created_time", "created_time": {"on_or_after": mark}}
            """
        ),
    ],
    wrong=[
        Wrong("The last page said", change={TEST: "len(rows) >= 10_000"}),
        Wrong("The last page said", change={"raise RuntimeError": "print"}),
        Wrong("The last page said", change={TEST: 'page.get("request_status") == "incomplete"'}),
        Wrong("Only the first page said", change={TEST: f'not page["has_more"] and {TEST}'}),
        Wrong("in the middle said", change={TEST: f'(not body or not page["has_more"]) and {TEST}'}),
        Wrong("an empty page said", change={TEST: f'page["results"] and {TEST}'}),
        Wrong("the type `complete`, you raised", change={TEST: '"request_status" in page'}),
        Wrong("no `request_status`, you raised", change={'.get("request_status", {})': '["request_status"]'}),
        Wrong("you returned `None`. Raise", change={"raise RuntimeError": "return print"}),
        Wrong("Return a list", change={'rows += page["results"]': 'yield from page["results"]'}),
    ],
)
