import asyncio
import inspect

NAME = "watch_all"


def check(t, watch_all):
    t.expect(inspect.iscoroutinefunction(watch_all), "is async", "`watch_all` should be defined with `async def`.")
    interval = t.random.randint(20, 50)
    depots = [t.word().title() for _ in range(4)]
    # The first depot's only answer is very slow. The others are ready after so many "no"s.
    misses = dict(zip(depots, (0, 4, 0, 2), strict=True))
    asked, wanted = {depot: [] for depot in depots}, [depots[2], depots[3], depots[1], depots[0]]

    async def is_ready(depot):
        t.expect(depot in asked, "asks about each", f"`is_ready` takes one depot, and was given `{depot!r:.80}`.")
        asked[depot].append(t.clock.now())
        times = len(asked[depot])
        t.expect(
            times <= misses[depot] + 1, "stops asking", f"You asked about `{depot}` again after it had answered `True`."
        )
        await asyncio.sleep(20 * interval if depot == depots[0] else 0.5)
        return times > misses[depot]

    with asyncio.Runner() as runner:
        try:
            got = runner.run(asyncio.wait_for(watch_all(is_ready, list(depots), interval), 500 * interval))
        except TimeoutError:
            t.fail("ends", "`watch_all` was still waiting after 500 intervals, and every depot needs fewer than 25.")
        except BaseExceptionGroup as group:
            raise group.exceptions[0] from None
    t.expect(
        not t.clock.sleeps,
        "does not block",
        "You called `time.sleep`, which stops every coroutine. Pause with `await asyncio.sleep(...)`.",
    )
    for depot, times in asked.items():
        t.expect(
            times,
            "asks about each",
            f"`is_ready({depot!r})` never ran. Calling it only makes a coroutine, which runs when you `await` it.",
        )
        t.expect(
            len(times) > misses[depot],
            "asks until ready",
            f"`{depot}` was not ready, and you did not ask again. Keep asking until it is, and `await` that work.",
        )
    t.expect(
        all(asked[depot][-1] < asked[depots[0]][0] + 20 * interval for depot in depots),
        "waits together",
        "While one depot was slow to answer, the others had to wait for it. Give each depot a coroutine of its own, "
        "and run them together.",
    )
    for depot, times in asked.items():
        for before, after in zip(times, times[1:], strict=False):
            t.expect(
                abs(after - before - 0.5 - interval) < 2,
                "pauses",
                f"After a `False` from `{depot}` you paused {after - before - 0.5:.0f} s, and `interval` was "
                f"{interval}. Use `await asyncio.sleep(interval)`.",
            )
    why = " That is the order they were given in, which is the order of `gather`'s results." if got == depots else ""
    t.expect(got == wanted, "returns the order", f"You returned `{got!r:.120}`, and the order was `{wanted}`.{why}")
