from hooklab.checking.verdict import own_line, quoted

from .._notion import expect_rows, plan_hook, relay, table

NAME = "all_rows"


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
    for limit, count, status, when in (
        (10_000, 34, None, "For a whole result with no `request_status`"),
        (cap, cap, complete, "For a whole result whose `request_status` has the type `complete`"),
    ):
        hook, source, rows = scenario(t, limit, count, otherwise=status)
        got, error = t.attempt(lambda hook=hook, source=source: all_rows(hook, source.id))
        if error and (not t.wire or t.wire[-1].reply.status != 200):
            raise error
        if error:
            t.fail("accepts a whole result", f"{when}, you raised {quoted(error)} at `{own_line(error)}`.")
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
            t.expect(
                isinstance(got, list),
                "notices an incomplete result",
                f"For an incomplete result you returned `{got!r:.60}`. Raise.",
            )
            t.expect(
                len(got) >= len(rows),
                "notices an incomplete result",
                f"{where} said `incomplete`, and you returned {len(got)} of {len(rows)} rows as if that were all. "
                "Look at `request_status` on every page.",
            )
            expect_rows(t, got, rows, "For a result that was cut short")

    hook, source, rows = scenario(t, 10_000, cap)
    for status in (503, 400, 404, 429):
        t.notion.recover()
        t.notion.fail_next(status, after=1, times=None)
        _, error = t.attempt(lambda: all_rows(hook, source.id))
        t.expect(
            error,
            "lets an API error propagate",
            f"Page 2 kept getting {status}, and you returned as usual. Let it raise.",
        )
