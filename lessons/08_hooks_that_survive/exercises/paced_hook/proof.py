from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="another_way"),
    Right(change={"60 / per_minute": "60 / per_minute + 0.5"}),
]
WRONG = [
    Wrong(
        "waits only as needed",
        "a negative number",
        change={'float("-inf")': "0", "max(0, self.next_at": "(self.next_at"},
    ),
    Wrong(
        "starts at once",
        "first call waited",
        change={"time.sleep(max(0, self.next_at - time.monotonic()))": "time.sleep(self.gap)"},
    ),
    Wrong(
        "waits only as needed",
        "left to wait",
        change={
            ("time.sleep(max(0, self.next_at - time.monotonic()))"): (
                "time.sleep(self.gap if self.next_at > time.monotonic() else 0)"
            )
        },
    ),
    Wrong(
        "keeps the pace",
        "after a failed request",
        change={
            "self.next_at = time.monotonic() + self.gap": "response = super().run(*args, **kwargs)",
            "return super().run(*args, **kwargs)": "self.next_at = time.monotonic() + self.gap; return response",
        },
    ),
    Wrong(
        "keeps the pace",
        "request 3 came",
        change={
            "self.next_at = time.monotonic() + self.gap": "self.next_at = now + self.gap",
            ("time.sleep(max(0, self.next_at - time.monotonic()))"): (
                "now = time.monotonic(); time.sleep(max(0, self.next_at - time.monotonic()))"
            ),
        },
    ),
    Wrong(
        "keeps the pace",
        "request 6 came",
        change={
            'float("-inf")': "time.monotonic()",
            "self.next_at = time.monotonic() + self.gap": "self.next_at += self.gap",
        },
    ),
    Wrong("keeps the pace", "Leave at least", change={"60 / per_minute": "1 / per_minute"}),
    Wrong("returns the response", "`run` returned `None`", change={"return super": "super"}),
]
