from datetime import datetime, timedelta

from .._loads import HOUR, State, World

NAME = "load_changes"


def asks_the_time(request):
    return request.query.get("limit") == "1" and "after_id" not in request.query


def check(t, load_changes):
    world = World(t)
    api = world.api

    def load(billing, warehouse):
        load_changes(billing, warehouse, world.state)

    def expect_caught_up(point, situation, advice):
        world.succeed(load)
        world.expect_equal(point, situation, advice)

    api.expire_tokens(after=1)
    expect_caught_up("loads everything with no watermark", "After the first run", "Write every page, and commit.")

    api.pass_time(HOUR)
    api.update_invoices([2])
    api.add_invoices()
    advice = "Upsert what has changed, and take the watermark from the API's clock, not the worker's."
    expect_caught_up("picks up new and changed invoices", "After two changes and a second run", advice)
    api.delete_invoices([t.random.choice([3, 4])])
    api.pass_time(HOUR)
    world.succeed(load)
    api.delete_invoices([6])
    expect_caught_up(
        "removes deleted invoices", "After two deletions", "Ask for tombstones, from before the watermark."
    )

    api.pass_time(HOUR)
    api.update_invoices([1])
    world.succeed(load)
    api.update_invoices([2], late_by=300)
    api.add_invoices(late_by=300)
    expect_caught_up("catches late rows", "After changes that came 5 minutes late", "Overlap by at least that much.")

    for first_page in (1, 2):  # it is the second request, for an answer that asks the time first
        world.change_everything()
        api.update_invoices([world.ids[0]], after=first_page)
        api.pass_time(HOUR, after=first_page)
        api.update_invoices([world.ids[-1]], after=first_page)
        world.succeed(load)
        situation = "An invoice on the first page changed during a slow read. After the next run"
        expect_caught_up(
            "catches a change during the read", situation, "The watermark is the time when the read began."
        )

    api.pass_time(HOUR)
    world.succeed(load)
    earliest = api.now - timedelta(minutes=15)
    api.pass_time(HOUR)
    world.succeed(load)
    for sent in t.wire:
        if sent.request.method == "POST" or asks_the_time(sent.request):
            continue
        since = sent.request.query.get("updated_since")
        is_narrow = since and datetime.fromisoformat(since) >= earliest
        asked = f"changes since {since}" if since else "every invoice"
        message = f"You asked for {asked}, and need nothing before {earliest}. Every run moves the watermark."
        t.expect(is_narrow, "asks for nothing older than it needs", message)

    world.sql("DELETE FROM invoices")
    expect_caught_up("refills an empty table", "After the table was emptied", "Ignore the watermark then.")
    world.change_everything()
    world.state = State(world)
    advice = "Without one, read everything, tombstones included: the table may still hold old rows."
    expect_caught_up("loads everything with no watermark", "After the watermark was lost", advice)

    for situation in world.crashes(load, prepare=world.change_everything):
        advice = "Save the watermark only after a commit that succeeded."
        expect_caught_up("loses nothing after a crash", f"{situation} and a retry followed", advice)
