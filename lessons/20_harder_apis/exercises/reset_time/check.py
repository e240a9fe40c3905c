import time

import requests

NAME = "rate_limit_wait"


def response(status, remaining, reset_in):
    made = requests.Response()
    made.status_code = status
    made.headers["X-RateLimit-Remaining"] = str(remaining)
    made.headers["X-RateLimit-Reset"] = str(int(time.time()) + reset_in)
    return made


def check(t, rate_limit_wait):
    point = "returns the seconds until the reset"
    for status in (403, 429):
        seconds = t.random.randint(20, 200)
        got = rate_limit_wait(response(status, 0, seconds))
        if not (isinstance(got, int | float) and abs(got - seconds) <= 3):
            t.fail(
                point,
                f"A `{status}` had no requests remaining, and a reset in {seconds} s. You returned `{got!r:.50}`.",
            )
    t.tick(point)

    got = rate_limit_wait(response(403, 0, -30))
    t.expect(got == 0, "returns 0 after the reset", f"The reset was 30 s ago. You returned `{got!r:.50}`, and not 0.")

    for status, remaining in ((403, 10 * t.random.randint(1, 50)), (200, 0)):
        got = rate_limit_wait(response(status, remaining, 60))
        message = f"A `{status}` with {remaining} requests remaining is not a rate limit. You returned `{got!r:.50}`."
        t.expect(got is None, "returns None for other responses", message)
