import asyncio


async def watch_all(is_ready, depots, interval):
    ready = []

    async def watch(depot):
        # Poll this one depot until it is ready. Then add it to the list.
        raise NotImplementedError

    # Run one watch(depot) for each depot, all together. Then return the list.
    raise NotImplementedError
