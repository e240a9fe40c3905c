import time


def order_and_wait(hook, key, patience):
    deadline = time.monotonic() + patience
    order = hook.send("POST", "v1/exports", headers={"Idempotency-Key": key})
    location = order.headers["Location"]
    while True:
        state = hook.send("GET", location).json()["state"]
        if state == "done":
            return location
        if state != "running":
            raise RuntimeError(f"The export at {location} has the state {state!r}.")
        if time.monotonic() >= deadline:
            raise TimeoutError(f"The export at {location} is still running.")
        time.sleep(2)
