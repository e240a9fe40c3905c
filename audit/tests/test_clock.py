import asyncio

from hooklab_harness.clock import Clock


def test_pauses_that_end_almost_together_both_end_before_a_long_one_is_skipped():
    clock = Clock()

    async def woke(seconds):
        began = clock.now()
        await asyncio.sleep(seconds)
        return clock.now() - began

    async def three(gap):
        return await asyncio.gather(woke(1), woke(1 + gap), woke(10_000))

    with clock.skipping():
        for microseconds in range(0, 1000, 2):
            assert max(asyncio.run(three(microseconds / 1e6))[:2]) < 5000
