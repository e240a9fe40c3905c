from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="polls_the_clock"),
    Right(change={"60 / per_minute": "60 / per_minute + 0.5"}),
    Right(file="datetime_now"),
    Right(change={"import time": "import threading, time", "time.sleep(": "threading.Event().wait("}),
]
WRONG = [
    Wrong(
        "waits only as needed",
        "a negative number",
        change={'float("-inf")': "0", "max(0, self.next_at": "(self.next_at"},
    ),
    Wrong(
        "does not delay the first request",
        "first call waited",
        change={"time.sleep(max(0, self.next_at - time.monotonic()))": "time.sleep(self.gap)"},
    ),
    Wrong(
        "waits only as needed",
        "left to wait",
        change={
            "time.sleep(max(0, self.next_at - time.monotonic()))": (
                "time.sleep(self.gap if self.next_at > time.monotonic() else 0)"
            )
        },
    ),
    Wrong(
        "keeps the requests apart",
        "after a failed request",
        change={
            "self.next_at = time.monotonic() + self.gap": "response = super().run(*args, **kwargs)",
            "return super().run(*args, **kwargs)": "self.next_at = time.monotonic() + self.gap; return response",
        },
    ),
    Wrong(
        "keeps the requests apart",
        "request 3 came",
        change={
            "self.next_at = time.monotonic() + self.gap": "self.next_at = now + self.gap",
            "time.sleep(max(0, self.next_at - time.monotonic()))": (
                "now = time.monotonic(); time.sleep(max(0, self.next_at - time.monotonic()))"
            ),
        },
    ),
    Wrong(
        "keeps the requests apart",
        "request 6 came",
        change={
            'float("-inf")': "time.monotonic()",
            "self.next_at = time.monotonic() + self.gap": "self.next_at += self.gap",
        },
    ),
    Wrong("keeps the requests apart", "Leave at least", change={"60 / per_minute": "1 / per_minute"}),
    Wrong("returns the response", "`run` returned `None`", change={"return super": "super"}),
    Wrong(
        "keeps the requests apart",
        "Leave at least",
        file="datetime_now",
        change={"left.total_seconds()": "left.seconds"},
    ),
    Wrong("keeps the requests apart", "Leave at least", change={"60 / per_minute": "round(60 / per_minute)"}),
    Wrong(
        "passes the arguments on",
        "Pass every argument on",
        change={
            "run(self, *args, **kwargs)": "run(self, endpoint, data=None, *args, **kwargs)",
            "run(*args, **kwargs)": "run(endpoint, data)",
        },
    ),
    Wrong(
        "keeps the requests apart",
        "after a broken connection",
        change={
            "self.next_at = time.monotonic() + self.gap return super().run(*args, **kwargs)": (
                'response = super().run(*args, **kwargs, extra_options={"check_response": False})\n'
                "self.next_at = time.monotonic() + self.gap\n"
                "self.check_response(response)\n"
                "return response"
            ),
        },
    ),
]
