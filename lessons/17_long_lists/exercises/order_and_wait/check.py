from dataclasses import replace
from itertools import pairwise

from hooklab_harness.messages import json_reply

from .._billing import WatchedHook

NAME = "order_and_wait"
LONGEST_PAUSE, SLOW_RESPONSE, LEEWAY = 10, 30, 5  # seconds


def polls(t):
    return [sent for sent in t.wire if sent.request.method == "GET" and sent.reply.status == 200]


def check(t, order_and_wait):
    expect_a_good_export(t, order_and_wait)
    for state in ("failed", "cancelled"):
        expect_an_error_on(t, order_and_wait, state)
    expect_a_deadline(t, order_and_wait)
    expect_a_late_done(t, order_and_wait)


def slow_hook(t):
    def slowly(response):
        if response.request.method == "GET":
            t.clock.skip(SLOW_RESPONSE)

    return WatchedHook(t, slowly)


def expect_a_good_export(t, order_and_wait):
    key, ticket = t.word(), t.word()

    def ticketed(request, original):
        reply = original(request)
        if "Location" in reply.headers:
            return replace(reply, headers={"Location": f"{reply.headers['Location']}?ticket={ticket}"})
        return reply

    t.intercept("billing", ticketed)
    t.billing.export_polls = 5
    t.billing.expire_tokens(after=2)
    got = order_and_wait(WatchedHook(t), key, 3600)
    keys = [export.key for export in t.billing.exports.values()]
    t.expect(keys == [key], "orders once", f"Your orders had the keys {keys}. Order once, with the key `{key}`.")
    is_done = polls(t) and polls(t)[-1].reply.json["state"] == "done"
    t.expect(is_done, "waits until done", "You returned while the export was still running.")
    at_location = all(sent.request.query.get("ticket") == ticket for sent in polls(t))
    t.expect(at_location, "polls the given URL", "You made up the export's URL. Poll `Location`, as it is given.")
    location = f"/v1/exports/1?ticket={ticket}"
    t.expect(got == location, "returns the location", f"You returned `{got!r:.40}`. Return the `Location` header.")
    for earlier, later in pairwise(polls(t)):
        gap = later.at - earlier.at
        t.expect(gap >= 1, "pauses between polls", f"You polled again after only {gap:.1f} seconds. Wait at least 1.")
        t.expect(
            gap <= LONGEST_PAUSE + LEEWAY,
            "pauses between polls",
            f"You waited {gap:.0f} seconds to poll again. Wait at most 10.",
        )


def expect_an_error_on(t, order_and_wait, state):
    def ended(request, original):
        reply = original(request)
        return json_reply({"id": 1, "state": state}) if request.method == "GET" and polls(t) else reply

    t.fresh()
    t.intercept("billing", ended)
    _, error = t.attempt(lambda: order_and_wait(WatchedHook(t), t.word(), 30))
    t.expect(len(polls(t)) <= 2, "raises on an unexpected state", f"The state was `{state}`, and you went on polling.")
    seen = f"raised `{type(error).__name__}`" if error else "returned as if it were done"
    message = f"The state was `{state}`, and you {seen}. Raise `RuntimeError`."
    t.expect(isinstance(error, RuntimeError), "raises on an unexpected state", message)


def expect_a_deadline(t, order_and_wait):
    t.fresh()
    t.billing.export_polls = 12
    patience, began = t.random.randint(200, 240), t.clock.now()
    _, error = t.attempt(lambda: order_and_wait(slow_hook(t), t.word(), patience))
    took = t.clock.now() - began
    seen = f"With `patience={patience}` and slow responses, you stopped after {took:.0f} seconds"
    latest = patience + LONGEST_PAUSE + SLOW_RESPONSE + LEEWAY
    t.expect(took <= latest, "keeps its deadline", f"{seen}. Measure the time with a clock.")
    t.expect(took >= patience - LONGEST_PAUSE, "keeps its deadline", f"{seen}. That is too soon.")
    t.expect(isinstance(error, TimeoutError), "raises when out of time", f"{seen}, but with no `TimeoutError`.")


def expect_a_late_done(t, order_and_wait):
    t.billing.export_polls = 0
    _, error = t.attempt(lambda: order_and_wait(slow_hook(t), t.word(), SLOW_RESPONSE - LEEWAY))
    seen = f"A slow response said `done` just after the deadline, and you raised `{type(error).__name__}`"
    t.expect(
        not error, "accepts an export that is done at the deadline", f"{seen}. Look at the state before the clock."
    )
