import time

from hooklab.checking import Exercise, Right, Wrong


def check(t, PacedHook):
    t.expect_http_hook(PacedHook, "PacedHook")
    for per_minute in (t.random.choice((2, 3)), t.random.choice((7, 8, 9))):
        t.fresh()
        scenario(t, PacedHook, per_minute)


def scenario(t, PacedHook, per_minute):
    interval, began = 60 / per_minute, t.clock.now() - t.clock.skipped
    hook = PacedHook("GET", "weather", per_minute=per_minute)
    # Before each call: the share of an interval that the caller spends on other work, and whether the request fails.
    steps = [(0, False), (0, False), (0, False), (0.6, False), (3, False), (0, False), (1, True), (0, False)]
    for number, (busy, fails) in enumerate(steps, 1):
        time.sleep(busy * interval)
        station = t.random.choice(t.weather.stations)["id"]
        if fails:
            t.weather.fail_next(503)
        skipped = t.clock.skipped
        got, error = t.attempt(lambda station=station: hook.run("v1/readings", data={"station": station}))
        waited = t.clock.skipped - skipped
        if isinstance(error, ValueError) and "non-negative" in str(error):
            t.fail(
                "waits only as needed",
                f"Before request {number}, none of the gap was left, and you passed a negative number to `sleep`. "
                "Sleep only when there is time left to wait.",
            )
        if error and not fails:
            raise error
        t.expect(
            len(t.wire) == number,
            "sends one request",
            f"{number} calls of `run` sent {len(t.wire)} requests. Each should send one, as `HttpHook`'s does.",
        )
        if fails:
            t.expect(error, "still raises", "A request got a 503, and `run` did not raise as `HttpHook`'s does.")
        else:
            t.expect(
                hasattr(got, "json") and got.json() == t.weather.reading(station),
                "returns the response",
                f"`run` returned `{got!r:.60}`. Return the response to the request that was asked for.",
            )
        if number == 1:
            t.expect(waited < 1, "starts at once", f"A new hook's first call waited {waited:.0f} s. It needs no wait.")
            continue
        needed = max(0, 1 - busy) * interval
        real = t.clock.now() - t.clock.skipped - began  # a slow machine can shorten a gap by this much at most
        gap, after = t.wire[-1].at - t.wire[-2].at, "a failed request" if steps[number - 2][1] else "the one before"
        t.expect(
            gap >= interval - real - 0.01,
            "keeps the pace",
            f"With `per_minute={per_minute}`, request {number} came {gap:.1f} s after {after}. "
            f"Leave at least {interval:.1f} s.",
        )
        t.expect(
            waited <= needed + 1,
            "waits only as needed",
            f"With `per_minute={per_minute}`, the caller spent {busy * interval:.1f} s on other work, and `run` "
            f"then waited {waited:.1f} s. Only {needed:.1f} s of the gap was left to wait.",
        )


STAMP = "self.next_at = time.monotonic() + self.gap"
SLEEP = "time.sleep(max(0, self.next_at - time.monotonic()))"
SEND = "return super().run(*args, **kwargs)"

exercise = Exercise(
    id="paced-hook",
    title="A hook that paces itself",
    name="PacedHook",
    text="""
        Write `PacedHook`, an `HttpHook` that is made as `PacedHook("GET", "weather", per_minute=6)`. Its `run` works as
        usual, but keeps that hook's requests at least `60 / per_minute` seconds apart.

        - A new hook's first request goes at once.
        - Time that the caller spends between calls counts towards the gap. Wait for what is left of the gap, and no
          more than a second longer.
        - A request that fails counts like any other.

        Use the `time` module both to wait and to read the clock, so that the check can skip your waits.
        `time.monotonic()` gives seconds on a clock that never goes backwards.
    """,
    starter="""
        import time

        from airflow.providers.http.hooks.http import HttpHook


        class PacedHook(HttpHook):
            def __init__(self, *args, per_minute, **kwargs):
                raise NotImplementedError

            def run(self, *args, **kwargs):
                raise NotImplementedError
    """,
    hints=(
        "The hook needs to remember one moment: the earliest at which its next request may go. When should it work "
        "that out, given that sleeping takes time and sending may raise?",
        "In `run`, sleep for `max(0, self.next_at - time.monotonic())`. Then read the clock again to set "
        "`self.next_at`, and only then call `super().run(...)`.",
    ),
    solution="""
        import time

        from airflow.providers.http.hooks.http import HttpHook


        class PacedHook(HttpHook):
            def __init__(self, *args, per_minute, **kwargs):
                super().__init__(*args, **kwargs)
                self.gap = 60 / per_minute
                self.next_at = float("-inf")

            def run(self, *args, **kwargs):
                time.sleep(max(0, self.next_at - time.monotonic()))
                self.next_at = time.monotonic() + self.gap
                return super().run(*args, **kwargs)
    """,
    why="""
        The clock is read after the sleep, so the gap is measured from when the request really goes, and before the
        request, so a failure counts too. `run_with_advanced_retry` calls `run`, which means that retries are paced as
        well. The memory belongs to one hook: make it once, outside your loop, and set `per_minute` a little under the
        service's limit.
    """,
    check=check,
    right=[
        Right(
            code="""
            from time import sleep, time
            from airflow.providers.http.hooks.http import HttpHook

            class PacedHook(HttpHook):
                def __init__(self, method, http_conn_id, per_minute):
                    super().__init__(method, http_conn_id)
                    self.per_minute, self.last = per_minute, 0

                def run_and_check(self, *args):
                    while time() - self.last < 60 / self.per_minute:
                        sleep(0.25)
                    try:
                        return super().run_and_check(*args)
                    finally:
                        self.last = time()
            """
        ),
        Right(change={"60 / per_minute": "60 / per_minute + 0.5"}),
    ],
    wrong=[
        Wrong("a negative number", change={'float("-inf")': "0", "max(0, self.next_at": "(self.next_at"}),
        Wrong("first call waited", change={SLEEP: "time.sleep(self.gap)"}),
        Wrong("left to wait", change={SLEEP: "time.sleep(self.gap if self.next_at > time.monotonic() else 0)"}),
        Wrong(
            "after a failed request",
            change={STAMP: "response = super().run(*args, **kwargs)", SEND: f"{STAMP}; return response"},
        ),
        Wrong(
            "request 3 came", change={STAMP: "self.next_at = now + self.gap", SLEEP: f"now = time.monotonic(); {SLEEP}"}
        ),
        Wrong("request 6 came", change={'float("-inf")': "time.monotonic()", STAMP: "self.next_at += self.gap"}),
        Wrong("Leave at least", change={"60 / per_minute": "1 / per_minute"}),
        Wrong("`run` returned `None`", change={"return super": "super"}),
    ],
)
