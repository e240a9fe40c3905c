"""An event loop for checks, on which a long `asyncio.sleep` takes no real time."""

import asyncio
import sys

SHORTEST_SKIPPED = 0.1  # seconds; a shorter sleep is real, so that waiting for real work does not race the clock on


class SkippingLoop(asyncio.SelectorEventLoop):
    def __init__(self, t):
        super().__init__()
        self.t, self.pauses = t, []  # (how many requests had arrived, seconds)

    def call_later(self, delay, *args, **kwargs):
        timer = super().call_later(delay, *args, **kwargs)
        if sys._getframe(1).f_code is asyncio.sleep.__code__ and delay >= SHORTEST_SKIPPED:
            self.pauses.append((len(self.t.wire), delay))
            self.t.clock.skipped += delay
        return timer
