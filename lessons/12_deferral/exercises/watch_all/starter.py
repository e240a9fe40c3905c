import asyncio


async def watch_all(is_ready, depots, interval):
    raise NotImplementedError
