from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"reset - time.time()": "reset - int(time.time())"})]
WRONG = [
    Wrong("returns the seconds until the reset", "a reset in", change={"reset - time.time()": "reset"}),
    Wrong("returns 0 after the reset", "30 s ago", change={"max(reset - time.time(), 0)": "reset - time.time()"}),
    Wrong("returns None for other responses", "not a rate limit", change={"or not is_spent": ""}),
]
