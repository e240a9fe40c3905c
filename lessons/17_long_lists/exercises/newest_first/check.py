from hooklab_harness.messages import json_reply

from .._billing import WatchedHook, expect_each_once, expect_lazy, keep_invoices, pages_asked, read

NAME = "newest_first"
LAST_ID = "Ask for what comes after the id of the last row that you received."


def check(t, newest_first):
    keep_invoices(t, t.random.randint(17, 20))
    hook, size = WatchedHook(t), t.random.randint(5, 7)

    def unlinked(request, original, most=None):
        reply = original(request)
        return json_reply(reply.json[:most]) if request.path == "/v1/invoices" and reply.status == 200 else reply

    def live():
        return [invoice["id"] for invoice in reversed(t.billing.live)]

    def expect_all(point, situation, advice=LAST_ID):
        before = live()
        got = read(t, newest_first(hook, size), most=40)
        expect_each_once(t, got, [id for id in before if id in live()], point, situation, advice)
        return got

    t.intercept("billing", unlinked)
    got = expect_all("reads every page", "With nothing changing")
    t.expect(got == live(), "yields the newest first", f"Your ids began {got[:4]}. They should begin {live()[:4]}.")
    limits = {sent.request.query.get("limit") for sent in pages_asked(t)}
    t.expect(limits == {str(size)}, "uses the page size", f"`page_size` was {size}. Send it as every page's `limit`.")
    t.wire.clear()
    expect_lazy(t, newest_first(hook, size))

    t.billing.delete_invoices(live()[size + 1 : size + 3])
    expect_all("allows for gaps in the ids", "With gaps in the ids")

    t.billing.add_invoices(2, after=1)
    t.billing.expire_tokens(after=2)
    expect_all("survives new rows", "When two invoices arrived and the token expired partway")

    t.billing.delete_invoices([live()[0], live()[size - 1]], after=1)
    expect_all("survives deletions", "When two invoices of the first page were deleted behind you")

    with t.intercept("billing", lambda request, original: unlinked(request, original, most=size - 1)):
        expect_all(
            "continues after a short page", "When pages were shorter than asked", "Only an empty page is the end."
        )

    start, *rest = live()[-4:]
    got = read(t, newest_first(hook, size, after_id=start), most=40)
    t.expect(got == rest, "resumes from after_id", f"With `after_id={start}` you gave {got[:5]}. It should be {rest}.")
