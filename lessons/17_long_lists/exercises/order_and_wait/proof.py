from hooklab.checking import Right, Wrong

LATE = "time.monotonic() >= deadline"
BAD_STATE = "raises on a bad state"

RIGHT = [Right(file="backs_off"), Right(change={"sleep(2)": "sleep(10)"}), Right(change={"sleep(2)": "sleep(1)"})]
WRONG = [
    Wrong("orders once", "with the key", change={', headers={"Idempotency-Key": key}': ""}),
    Wrong("waits until done", "still running", change={'state == "done"': 'state != "failed"'}),
    Wrong("asks at the location", "made up", change={'order.headers["Location"]': '"v1/exports/1"'}),
    Wrong("returns the location", "Return the", change={"return location": 'return hook.send("GET", location).json()'}),
    Wrong("pauses", "at least 1", change={"sleep(2)": "sleep(0.1)"}),
    Wrong("pauses", "at most 10", file="backs_off", change={"min(2 * pause, 10)": "2 * pause"}),
    Wrong(BAD_STATE, "as if it were done", change={'state == "done"': 'state != "running"'}),
    Wrong(BAD_STATE, "`cancelled`, and you went on", change={'state != "running"': 'state == "failed"'}),
    Wrong("keeps its deadline", "with a clock", change={LATE: "(patience := patience - 2) < 0"}),
    Wrong("keeps its deadline", "too soon", change={"+ patience": "+ 60"}),
    Wrong("raises when out of time", "no `TimeoutError`", change={f"{LATE}:": f"{LATE}:\n    return location"}),
    Wrong(
        "takes a late done",
        "state before the clock",
        change={'if state == "done":': f'if {LATE}:\n    raise TimeoutError(location)\nif state == "done":'},
    ),
]
