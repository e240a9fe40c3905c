import asyncio


async def watch_all(is_ready, depots, interval):
    ready = []

    async def watch(depot):
        while not await is_ready(depot):
            await asyncio.sleep(interval)
        ready.append(depot)

    await asyncio.gather(*(watch(depot) for depot in depots))
    return ready
