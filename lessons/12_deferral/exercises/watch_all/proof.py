from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="another_way"),
    Right(
        change={
            ("await asyncio.gather(*(watch(depot) for depot in depots))"): (
                "async with asyncio.TaskGroup() as group:\n"
                "    for depot in reversed(depots):\n"
                "        group.create_task(watch(depot))"
            )
        }
    ),
]
WRONG = [
    Wrong(
        "does not block",
        "`time.sleep`",
        change={"import asyncio": "import asyncio, time", "await asyncio.sleep": "time.sleep"},
    ),
    Wrong("calls is_ready for each depot", "never ran", change={"not await is_ready": "not is_ready"}),
    Wrong("pauses between polls", "you paused 0 s", change={"await asyncio.sleep": "asyncio.sleep"}),
    Wrong("pauses between polls", "you paused 1 s", change={"sleep(interval)": "sleep(1)"}),
    Wrong("polls until each depot is ready", "after try 1.", change={"while not": "if not"}),
    Wrong(
        "watches all depots at once",
        "had to wait for it",
        change={"await asyncio.gather(*(watch(depot) for depot in depots))": "[await watch(d) for d in depots]"},
    ),
    Wrong(
        "returns the depots in order",
        "order they were given in",
        change={"ready.append(depot)": "return depot", "await asyncio.gather": "return await asyncio.gather"},
    ),
    Wrong(
        "polls until each depot is ready",
        "after try 10.",
        change={
            "while not await is_ready(depot):": "for _ in range(10):\n    if await is_ready(depot):\n        break"
        },
    ),
    Wrong(
        "polls until each depot is ready",
        "after try 100.",
        change={
            "while not await is_ready(depot):": "for _ in range(100):\n    if await is_ready(depot):\n        break"
        },
    ),
    Wrong(
        "returns the depots in order",
        "from an earlier call",
        change={"ready = []": "", "import asyncio": "import asyncio\nready = []"},
    ),
    Wrong("returns the depots in order", "and the order was", change={"return ready": "return ready[::-1]"}),
    Wrong(
        "waits for each result",
        "before `is_ready` had returned",
        change={
            "await is_ready(depot)": "await ask(is_ready, depot)",
            "async def watch_all": (
                "async def ask(is_ready, depot):\n"
                "    with contextlib.suppress(TimeoutError):\n"
                "        return await asyncio.wait_for(is_ready(depot), 60)\n"
                "async def watch_all"
            ),
            "import asyncio": "import asyncio, contextlib",
        },
    ),
]
