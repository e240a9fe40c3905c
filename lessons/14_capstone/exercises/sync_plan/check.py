import re
from dataclasses import replace

from .._plan import TROUBLES, World, cut, is_write

NAME = "sync"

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
        t.fail(
            "finishes without raising",
            f"{when}, the result was `{said:.250}`. That run should have finished without raising.",
        )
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
    t.tick("matches the plan after a first run")
    expect_quiet(t, sync, world)
    t.tick("writes only what differs")
    world.add_row(" ", "Approved")
    world.add_row("", "Retired")
    world.edit(world.new, "Description", t.word())
    world.edit(world.new, "Properties", [*world.approved[world.new]["properties"], t.word()])
    world.remember()
    expect_match(t, sync, world, "After somebody edited a row in Notion and you ran again")
    t.amplitude.find("event", world.stale).fields["category"] = None
    world.remember()
    expect_match(t, sync, world, "After somebody edited Amplitude by hand and you ran again")


def rate_limits(t, sync):
    world, seconds = World(t), t.random.randint(11, 19)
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
            "waits as long as Retry-After says",
            f"Notion sent `Retry-After: {seconds}`, and you asked again sooner. Wait at least that many seconds.",
        )
    slept = [pause for pause in t.clock.sleeps if pause > 0]  # one of these was for Notion
    t.expect(
        len(slept) > 1 or max(pauses, default=1) > 0.1,
        "backs off when no wait is given",
        "Amplitude's `429` had no `Retry-After`, and you asked again at once. Back off even when no time is given.",
    )


def doubtful_plan(t, sync, trouble):
    world = World(t)
    when, error = trouble(world), night(t, sync, world)
    if trouble is cut and not error and not world.difference():
        return  # further queries got past the cut
    t.expect(
        not any(sent.request.method == "DELETE" for sent in t.wire),
        "deletes nothing if the plan is bad",
        f"{when}, and you sent a `DELETE`. Read and check the whole plan before you delete anything.",
    )
    t.expect(error, "raises on a bad plan", f"{when}, and you returned normally. Raise, so that the task fails.")


def crash(t, sync, what, pattern):
    world = World(t)

    def failing(request, original):
        reply = original(request)
        if re.fullmatch(pattern, f"{request.method} {request.path}") and reply.status == 200:
            t.amplitude.fail_next(503, times=None)
            return replace(reply, dropped=True)
        return reply

    with t.intercept("amplitude", failing):
        error = night(t, sync, world)
    t.expect(
        error or not world.difference(),
        "raises when it cannot finish",
        "Amplitude went down halfway, and you returned normally with work undone. Raise, or Airflow will not retry.",
    )
    t.amplitude.recover()
    expect_match(t, sync, world, f"Amplitude went down just after {what}, whose response was lost. After the next run")
    expect_quiet(t, sync, world)


def check(t, sync):
    ordinary_nights(t, sync)
    rate_limits(t, sync)
    for trouble in TROUBLES:
        doubtful_plan(t, sync, trouble)
    for what, pattern in CRASHES.items():
        crash(t, sync, what, pattern)
