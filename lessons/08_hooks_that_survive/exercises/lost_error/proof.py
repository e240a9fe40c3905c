from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"raise": 'raise RuntimeError("The network is down.")'})]
WRONG = [
    Wrong("makes five attempts", "attempts was 1", change={"attempt == ATTEMPTS": "attempt"}),
    Wrong("raises after the last attempt", "returned `None`", change={"attempt == ATTEMPTS": "attempt > ATTEMPTS"}),
    Wrong("raises after the last attempt", "returned `{}`", change={"raise": "return {}"}),
]
