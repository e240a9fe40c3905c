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
    Wrong("asks about each", "never ran", change={"not await is_ready": "not is_ready"}),
    Wrong("pauses", "you paused 0 s", change={"await asyncio.sleep": "asyncio.sleep"}),
    Wrong("pauses", "you paused 1 s", change={"sleep(interval)": "sleep(1)"}),
    Wrong("asks until ready", "did not ask again", change={"while not": "if not"}),
    Wrong(
        "waits together",
        "had to wait for it",
        change={"await asyncio.gather(*(watch(depot) for depot in depots))": "[await watch(d) for d in depots]"},
    ),
    Wrong(
        "returns the order",
        "order they were given in",
        change={"ready.append(depot)": "return depot", "await asyncio.gather": "return await asyncio.gather"},
    ),
]
