"""Lets code that starts its own event loop run inside a kernel, which already has one running."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def outside_event_loop() -> Iterator[None]:
    """Hide the running loop for the length of the block.

    A thread would not do, because Airflow's tasks set signal handlers. nest_asyncio would, but it
    patches asyncio for good, and so for the practice APIs' servers too.
    """
    with ExitStack() as undo:
        if loop := asyncio._get_running_loop():
            undo.callback(asyncio.set_event_loop, loop)
            if task := asyncio.current_task():
                asyncio._leave_task(loop, task)
                undo.callback(asyncio._enter_task, loop, task)
            asyncio._set_running_loop(None)
            asyncio.set_event_loop(None)
            undo.callback(asyncio._set_running_loop, loop)
        yield
