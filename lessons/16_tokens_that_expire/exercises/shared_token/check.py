import threading
from contextlib import suppress

import requests

from hooklab.checking import expect

from .. import _tokens

NAME = "SharedToken"

THREADS = 4
HOLD = 0.12  # seconds for which a fetch waits for a rival. Under a lock, none comes
PATIENCE = 8  # seconds
NO_SHARED_LOCK = (
    "Several threads were in `fetch` at once, so no lock kept them apart. Make one lock in the constructor, and fetch "
    "while you hold it. A lock that is made in `get` is new for each call, so it stops no other thread."
)
NO_TEST_IN_LOCK = (
    "The threads took turns, but each fetched again. Once you have the lock, test whether your token is still missing, "
    "or still equals `refused`."
)


def check(t, SharedToken):
    issued, rivals = t.billing.issued, []
    fetching, overlapped = threading.Lock(), threading.Event()

    def fetch():
        is_alone = fetching.acquire(blocking=False)
        if not is_alone:
            overlapped.set()
        try:
            for barrier in rivals:
                with suppress(threading.BrokenBarrierError):
                    barrier.wait(HOLD)
            return _tokens.fetch(t)["access_token"]
        finally:
            if is_alone:
                fetching.release()

    def race(occasion, **arguments):
        before, rivals[:] = len(issued), [threading.Barrier(THREADS)]
        tokens = on_threads(t, THREADS, lambda: shared.get(**arguments))
        rivals.clear()
        fetches = len(issued) - before
        rule = "Fetch when you hold no token, or when yours equals `refused` (by `==`, not `is`)."
        t.expect(fetches, "fetches a token when one is needed", f"{occasion}, and no token was fetched. {rule}")
        cause = NO_SHARED_LOCK if overlapped.is_set() else NO_TEST_IN_LOCK
        t.expect(fetches == 1, "avoids the race condition", f"{occasion}, and {fetches} tokens were fetched. {cause}")
        message = f"{occasion}, and not all of them got the new token. Each should wait for it, and return it."
        t.expect(tokens == issued[-1:] * THREADS, "shares the token", message)

    shared = SharedToken(fetch)
    expect.no_request_at_parse_time(t, "Your constructor", "Fetch in `get`.")
    race("Four threads asked a new `SharedToken` together")
    t.billing.expire_tokens()
    first = issued[0].encode().decode()  # equal to the token, and not the same object
    race("Four threads were refused together", refused=first)

    for asker, arguments in (
        ("A thread wanted a token", {}),
        ("A slow thread reported the old token", {"refused": first}),
    ):
        tokens = on_threads(t, 1, lambda arguments=arguments: shared.get(**arguments))
        message = f"{asker} after the renewal. Return the token that you hold, with no fetch."
        t.expect(tokens == issued[1:], "keeps a good token", message)

    t.billing.fail_next(503)
    _, error = t.attempt(lambda: shared.get(refused=issued[1]))
    message = f"`fetch` raised, and `get` {_tokens.outcome(error)}. Let that error propagate."
    t.expect(isinstance(error, requests.HTTPError), "survives a failed fetch", message)
    tokens = on_threads(t, 1, lambda: shared.get(refused=issued[1]))
    t.expect(tokens == issued[2:], "survives a failed fetch", "After a failed fetch, the next caller got no new token.")

    other = SharedToken(fetch).get()
    message = "Two `SharedToken`s have one token between them. Keep it on `self`: they may be for different accounts."
    t.expect([shared.get(), other] == issued[2:], "has its own token", message)


def on_threads(t, count, call):
    """What `call` returns on each of several threads, which start together."""
    start, results, errors = threading.Barrier(count), [], []

    def work():
        start.wait()
        try:
            results.append(call())
        except Exception as error:
            errors.append(error)

    threads = [threading.Thread(target=work, daemon=True) for _ in range(count)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(PATIENCE)
        if errors:
            raise errors[0]
        if thread.is_alive():
            message = "A thread is stuck in `get`. Is the lock released even when `fetch` raises? `with` does that."
            t.fail("releases the lock", message)
    return results
