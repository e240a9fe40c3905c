from datetime import datetime, timedelta, timezone

from .._loads import HOUR, World

NAME = "changed_between"


def check(t, changed_between):
    world = World(t, invoices=10, page_size=2)
    api, start = world.api, world.api.now
    api.update_invoices([4])
    api.pass_time(HOUR - 1)
    api.update_invoices([2, 8, 10])
    api.pass_time(1)
    end = api.now
    api.update_invoices([3])
    api.pass_time(1)
    api.update_invoices([5, 6, 7])  # so that one page in the middle holds nothing of the interval

    def ids_between(start, end):
        got = changed_between(world.billing, start, end)
        is_list = isinstance(got, list) and all(invoice in api.live for invoice in got)
        t.expect(is_list, "returns a list", f"You returned `{got!r:.80}`. Return a list of the API's invoices.")
        return [invoice["id"] for invoice in got]

    api.expire_tokens(after=1)
    ids, wanted = ids_between(start, end), [2, 4, 8, 10]
    if 3 in ids:
        t.fail("leaves out the end", "Invoice 3 changed exactly at `end`, so it belongs to the next interval.")
    t.expect(4 in ids, "includes the start", "Invoice 4 changed exactly at `start`, and you left it out.")
    message = f"You returned the ids {ids}, and the interval holds {wanted}. The pages are in order of id, not of time."
    t.expect(ids == wanted, "reads every page", message)
    for sent in t.wire:
        since = sent.request.query.get("updated_since")
        is_narrow = sent.request.method == "POST" or (since and datetime.fromisoformat(since) >= start)
        t.expect(is_narrow, "asks for nothing older", "You asked for older invoices too. Give the hook `start`.")

    for hours in (-5, 2):
        zone = timezone(timedelta(hours=hours))
        ids = ids_between(start.astimezone(zone), end.astimezone(zone))
        message = f"With both ends in {zone}, you returned the ids {ids}, not {wanted}. Compare datetimes, not strings."
        t.expect(ids == wanted, "works in any time zone", message)

    def expect_refusal(start, end, point, situation):
        got, error = t.attempt(lambda: changed_between(world.billing, start, end))
        did = f"raised `{type(error).__name__}`" if error else f"returned `{got!r:.40}`"
        t.expect(isinstance(error, ValueError), point, f"{situation}, and you {did}. Raise `ValueError`.")

    expect_refusal(end, end, "refuses an empty interval", "`end` was equal to `start`")
    expect_refusal(end, start, "refuses an empty interval", "`end` was before `start`")
    api.pass_time(HOUR)
    got, error = t.attempt(lambda: changed_between(world.billing, end + timedelta(minutes=1), api.now))
    message = f"An interval with no changes had just ended, and you gave `{error or got!r:.80}`. Return `[]`."
    t.expect(got == [], "returns [] when nothing changed", message)
    soon = api.now + timedelta(seconds=1)
    expect_refusal(api.now, soon, "raises if the interval is not over", "By the API's clock the interval was not over")
    api.pass_time(60, after=1)
    expect_refusal(
        start, soon, "raises if the interval is not over", "The interval ended only after the first page was read"
    )
