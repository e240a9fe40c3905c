import asyncio
import inspect
import selectors

from hooklab.checking import Exercise, Right, Wrong


class Instant(selectors.DefaultSelector):
    """Moves a clock on instead of waiting, so that the machine's speed plays no part."""

    now = 0.0

    def select(self, timeout=None):
        self.now += timeout or 0
        return super().select(0 if timeout else timeout)


def check(t, watch_all):
    t.expect(inspect.iscoroutinefunction(watch_all), "is async", "`watch_all` should be defined with `async def`.")
    clock, interval = Instant(), t.random.randint(2, 5)
    depots = [t.word().title() for _ in range(4)]
    # The first depot's only answer is very slow. The others are ready after so many "no"s.
    misses = dict(zip(depots, (0, 4, 0, 2), strict=True))
    asked, wanted = {depot: [] for depot in depots}, [depots[2], depots[3], depots[1], depots[0]]

    async def is_ready(depot):
        t.expect(depot in asked, "asks about each", f"`is_ready` takes one depot, and was given `{depot!r:.80}`.")
        asked[depot].append(clock.now)
        times = len(asked[depot])
        t.expect(
            times <= misses[depot] + 1, "stops asking", f"You asked about `{depot}` again after it had answered `True`."
        )
        await asyncio.sleep(20 * interval if depot == depots[0] else 0.5)
        return times > misses[depot]

    def new_loop():
        loop = asyncio.SelectorEventLoop(clock)
        loop.time = lambda: clock.now
        return loop

    with asyncio.Runner(loop_factory=new_loop) as runner:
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
                abs(after - before - 0.5 - interval) < 0.2,
                "pauses",
                f"After a `False` from `{depot}` you paused {after - before - 0.5:.0f} s, and `interval` was "
                f"{interval}. Use `await asyncio.sleep(interval)`.",
            )
    why = " That is the order they were given in, which is the order of `gather`'s results." if got == depots else ""
    t.expect(got == wanted, "returns the order", f"You returned `{got!r:.120}`, and the order was `{wanted}`.{why}")


exercise = Exercise(
    id="watch-all",
    title="A triggerer in miniature",
    name="watch_all",
    text="""
        Write `async def watch_all(is_ready, depots, interval)`. It is given an async function: `await is_ready(depot)`
        answers `True` or `False`, and may take a long time to do so.

        - Ask about each depot until it is ready, and no more after that. After each `False`, pause for `interval`
          seconds with `asyncio.sleep`.
        - Watch all the depots at once: a slow answer or a pause for one must not hold up another.
        - When all are ready, return a list of them in the order in which they became ready.
    """,
    starter="""
        import asyncio


        async def watch_all(is_ready, depots, interval):
            raise NotImplementedError
    """,
    hints=(
        "First write a coroutine that watches one depot. Then run one of those for each depot, together.",
        "Let the inner coroutine loop `while not await is_ready(depot)`, and then append its depot to a shared list. "
        "`await asyncio.gather(*coroutines)` runs a list of them.",
    ),
    solution="""
        import asyncio


        async def watch_all(is_ready, depots, interval):
            ready = []

            async def watch(depot):
                while not await is_ready(depot):
                    await asyncio.sleep(interval)
                ready.append(depot)

            await asyncio.gather(*(watch(depot) for depot in depots))
            return ready
    """,
    why="""
        This is the heart of a triggerer: each wait is a plain loop that knows nothing of the others, and the event loop
        interleaves them. The shared list needs no lock, because only one coroutine runs at a time, and it can lose its
        turn only at an `await`.
    """,
    check=check,
    right=[
        Right(
            code="""
            from asyncio import as_completed, sleep

            async def watch_all(is_ready, depots, interval):
                async def watch(depot):
                    if await is_ready(depot):
                        return depot
                    await sleep(interval)
                    return await watch(depot)
                return [await first for first in as_completed([watch(depot) for depot in depots])]
            """
        ),
        Right(
            change={
                "await asyncio.gather(*(watch(depot) for depot in depots))": "async with asyncio.TaskGroup() as "
                "group:\n        for depot in reversed(depots):\n            group.create_task(watch(depot))"
            }
        ),
    ],
    wrong=[
        Wrong("`time.sleep`", change={"import asyncio": "import asyncio, time", "await asyncio.sleep": "time.sleep"}),
        Wrong("never ran", change={"not await is_ready": "not is_ready"}),
        Wrong("you paused 0 s", change={"await asyncio.sleep": "asyncio.sleep"}),
        Wrong("you paused 1 s", change={"sleep(interval)": "sleep(1)"}),
        Wrong("did not ask again", change={"while not": "if not"}),
        Wrong(
            "had to wait for it",
            change={"await asyncio.gather(*(watch(depot) for depot in depots))": "[await watch(d) for d in depots]"},
        ),
        Wrong(
            "order they were given in",
            change={"ready.append(depot)": "return depot", "await asyncio.gather": "return await asyncio.gather"},
        ),
    ],
)
