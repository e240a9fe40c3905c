import time


def order_and_wait(hook, key, patience):
    location = hook.send("POST", "v1/exports", headers={"Idempotency-Key": key}).headers["Location"]
    began, pause = time.time(), 1
    while (state := hook.send("GET", location).json()["state"]) == "running":
        if time.time() - began > patience:
            raise TimeoutError(location)
        time.sleep(pause)
        pause = min(2 * pause, 10)
    if state != "done":
        raise RuntimeError(state)
    return location
