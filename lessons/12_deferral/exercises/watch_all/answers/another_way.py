from asyncio import as_completed, sleep


async def watch_all(is_ready, depots, interval):
    async def watch(depot):
        if await is_ready(depot):
            return depot
        await sleep(interval)
        return await watch(depot)

    return [await first for first in as_completed([watch(depot) for depot in depots])]
