import asyncio
import inspect

NAME = "watch_all"


def watch(t, watch_all, most_misses):
    interval = t.random.randint(20, 50)
    depots = sorted(t.word().title() for _ in range(4))
    # The first depot's only response is very slow. The others are ready after so many "no"s.
    misses, slow = dict(zip(depots, (0, most_misses, 0, 2), strict=True)), (2 * most_misses + 10) * interval
    asked, wanted = {depot: [] for depot in depots}, [depots[2], depots[3], depots[1], depots[0]]
    ready = set()

    async def is_ready(depot):
        if depot not in asked:
            t.fail("calls is_ready for each depot", f"`is_ready` takes one depot, and was given `{depot!r:.80}`.")
        if depot in ready:
            t.fail(
                "stops when a depot is ready", f"You asked about `{depot}` again after `is_ready` had returned `True`."
            )
        if len(asked[depot]) > misses[depot]:
            t.fail(
                "waits for each result",
                f"You asked about `{depot}` again before `is_ready` had returned. Wait for each result.",
            )
        asked[depot].append(t.clock.now())
        await asyncio.sleep(slow if depot == depots[0] else 0.5)
        if len(asked[depot]) > misses[depot]:
            ready.add(depot)
        return depot in ready

    with asyncio.Runner() as runner:
        try:
            got = runner.run(asyncio.wait_for(watch_all(is_ready, list(depots), interval), 25 * slow))
        except TimeoutError:
            t.fail("finishes", "`watch_all` was still waiting long after every depot could have been ready.")
        except BaseExceptionGroup as group:
            raise group.exceptions[0] from None
    if t.clock.sleeps:
        t.fail(
            "does not block",
            "You called `time.sleep`, which stops every coroutine. Pause with `await asyncio.sleep(...)`.",
        )
    for depot, times in asked.items():
        if not times:
            t.fail(
                "calls is_ready for each depot",
                f"`is_ready({depot!r})` never ran. Calling it only makes a coroutine, which runs when you `await` it.",
            )
        if len(times) <= misses[depot]:
            t.fail(
                "polls until each depot is ready",
                f"`{depot}` was not ready, and you did not ask again after try {len(times)}. Keep asking until it is, "
                "and `await` that work.",
            )
    t.tick("polls until each depot is ready")
    t.expect(
        all(asked[depot][-1] < asked[depots[0]][0] + slow for depot in depots),
        "watches all depots at once",
        "While one depot was slow to respond, the others had to wait for it. Give each depot a coroutine of its own, "
        "and run them together.",
    )
    for depot, times in asked.items():
        for before, after in zip(times, times[1:], strict=False):
            t.expect(
                -2 < after - before - 0.5 - interval < interval / 2,
                "pauses between polls",
                f"After a `False` from `{depot}` you paused {after - before - 0.5:.0f} s, and `interval` was "
                f"{interval}. Use `await asyncio.sleep(interval)`.",
            )
    why = ""
    if got == depots:
        why = " That is the order they were given in, which is the order of `gather`'s results."
    elif isinstance(got, list) and got[-len(wanted) :] == wanted:
        why = " Are the others left from an earlier call? Make the list inside the function."
    t.expect(
        got == wanted, "returns the depots in order", f"You returned `{got!r:.120}`, and the order was `{wanted}`.{why}"
    )


def check(t, watch_all):
    t.expect(
        inspect.iscoroutinefunction(watch_all),
        "is an async function",
        "`watch_all` should be defined with `async def`.",
    )
    for most_misses in (4, 120):
        watch(t, watch_all, most_misses)
