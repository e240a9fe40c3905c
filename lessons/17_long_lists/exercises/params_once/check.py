from .._billing import WatchedHook, keep_invoices

NAME = "all_invoices"


def check(t, all_invoices):
    keep_invoices(t, t.random.randint(7, 9))
    got, error = t.attempt(lambda: all_invoices(WatchedHook(t), {"limit": 3, "order": "-id"}))
    if error and t.wire and t.wire[-1].reply.status == 400:
        message = f"The API returned 400 for `{t.wire[-1].request.url}`. Send `params` with the first request only."
        t.fail("sends the link unchanged", message)
    if error:
        raise error
    wanted = t.billing.live[::-1]
    seen = f"{len(got)} items" if isinstance(got, list) else f"`{got!r:.60}`"
    message = f"You returned {seen}. Return a list of all {len(wanted)} invoices."
    t.expect(isinstance(got, list) and len(got) == len(wanted), "reads every page", message)
    message = "`params` asked for the newest first, and your list has another order. The first request needs `params`."
    t.expect(got == wanted, "uses the params", message)
