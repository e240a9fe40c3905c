from hooklab.checking import Right, Wrong

LOCKED, DUE, FETCH = "with self.lock:", "self.token is None or self.token == refused", "self.token = self.fetch()"

RIGHT = [Right(file="by_hand"), Right(change={"threading.Lock()": "threading.Semaphore()"})]
WRONG = [
    Wrong("avoids the race condition", "new for each call", change={LOCKED: "if True:"}),
    Wrong("avoids the race condition", "new for each call", change={LOCKED: "with threading.Lock():"}),
    Wrong(
        "avoids the race condition",
        "took turns, but each fetched again",
        file="by_hand",
        change={"if self.token in (None, refused): # again, after the wait": "if True:"},
    ),
    Wrong("avoids the race condition", "refused together, and 4", change={DUE: "self.token is None or refused"}),
    Wrong("fetches a token when one is needed", "no token was fetched", change={DUE: "self.token is None"}),
    Wrong("fetches a token when one is needed", "no token was fetched", change={"== refused": "is refused"}),
    Wrong(
        "keeps a good token",
        "A slow thread",
        change={LOCKED: f"seen = self.token\n{LOCKED}", "self.token == refused": "(refused and self.token == seen)"},
    ),
    Wrong(
        "shares the token",
        "Each should wait",
        file="by_hand",
        change={"self.lock.acquire()": "if not self.lock.acquire(blocking=False):\n    return self.token"},
    ),
    Wrong(
        "survives a failed fetch",
        "Let that error propagate",
        change={FETCH: f"try:\n    {FETCH}\nexcept OSError:\n    pass"},
    ),
    Wrong("releases the lock", "stuck", file="by_hand", change={"finally:": "except OSError:\n    raise\nelse:"}),
    Wrong(
        "has its own token",
        "Keep it on `self`",
        change={"self.token = None": "SharedToken.token = None", FETCH: "SharedToken.token = self.fetch()"},
    ),
    Wrong("does nothing at parse time", "Your constructor", change={"self.token = None": "self.token = fetch()"}),
]
