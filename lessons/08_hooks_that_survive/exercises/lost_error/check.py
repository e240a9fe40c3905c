NAME = "fetch_account"

ATTEMPTS = 5


def check(t, fetch_account):
    t.weather.drop_next(times=ATTEMPTS - 1)
    got, error = t.attempt(fetch_account)
    if error and not (t.wire and t.wire[-1].reply.dropped):
        raise error
    t.expect(
        len(t.wire) == ATTEMPTS,
        "makes five attempts",
        f"The fifth attempt would have worked, and the number of attempts was {len(t.wire)}. Give up only after five.",
    )
    wanted = t.weather.me(t.wire[-1].request)
    t.expect(got == wanted, "returns the account", f"`fetch_account()` returned `{got!r:.80}`, not `{wanted}`.")

    t.fresh()
    t.weather.drop_next(times=ATTEMPTS)
    got, error = t.attempt(fetch_account)
    t.expect(
        error,
        "raises after the last attempt",
        f"All five attempts failed, and `fetch_account()` returned `{got!r:.80}`. It should raise.",
    )
