from hooklab.checking import Right, Wrong

LATE = "time.monotonic() >= deadline"
BAD_STATE = "raises on an unexpected state"

RIGHT = [Right(file="backs_off"), Right(change={"sleep(2)": "sleep(10)"}), Right(change={"sleep(2)": "sleep(1)"})]
WRONG = [
    Wrong("orders once", "with the key", change={', headers={"Idempotency-Key": key}': ""}),
    Wrong("waits until done", "still running", change={'state == "done"': 'state != "failed"'}),
    Wrong("polls the given URL", "made up", change={'order.headers["Location"]': '"v1/exports/1"'}),
    Wrong("returns the location", "Return the", change={"return location": 'return hook.send("GET", location).json()'}),
    Wrong("pauses between polls", "at least 1", change={"sleep(2)": "sleep(0.1)"}),
    Wrong("pauses between polls", "at most 10", file="backs_off", change={"min(2 * pause, 10)": "2 * pause"}),
    Wrong(BAD_STATE, "as if it were done", change={'state == "done"': 'state != "running"'}),
    Wrong(BAD_STATE, "`cancelled`, and you went on", change={'state != "running"': 'state == "failed"'}),
    Wrong("keeps its deadline", "with a clock", change={LATE: "(patience := patience - 2) < 0"}),
    Wrong("keeps its deadline", "too soon", change={"+ patience": "+ 60"}),
    Wrong("raises when out of time", "no `TimeoutError`", change={f"{LATE}:": f"{LATE}:\n    return location"}),
    Wrong(
        "accepts an export that is done at the deadline",
        "state before the clock",
        change={'if state == "done":': f'if {LATE}:\n    raise TimeoutError(location)\nif state == "done":'},
    ),
]
