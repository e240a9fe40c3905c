from hooklab.checking import Right, Wrong

IF_GET = 'if method == "GET":'
SEND = "return self._send(method, endpoint, **options)"
GIVE_UP = "attempt == ATTEMPTS or not should_retry(error, safe)"

RIGHT = [
    Right(change={"(ApiError, requests.ConnectionError, requests.Timeout)": "(ApiError, requests.RequestException)"}),
    Right(
        change={
            "for attempt in range(1, ATTEMPTS + 1):": "attempt = 0\nwhile True:\n    attempt += 1",
            'self.log.warning("Attempt %s failed. Waiting %.0f s.", attempt, wait)': "",
        }
    ),
]
WRONG = [
    Wrong("passes the options on", "Pass `**options`", change={SEND: "return self._send(method, endpoint)"}),
    Wrong("returns the result", "returned `None`", change={"return self._send": "self._send"}),
    Wrong("retries a transient status code", "Catch `ApiError`", change={"except (ApiError,": "except ("}),
    Wrong("retries a transient status code", "even without `safe=True`", change={IF_GET: "if False:"}),
    Wrong("survives a broken connection", "broke once", change={"requests.ConnectionError": "ConnectionError"}),
    Wrong("retries after a timeout", "timed out once", change={", requests.Timeout": ""}),
    Wrong("never repeats an unsafe write", "two alerts", change={IF_GET: "if True:"}),
    Wrong("retries a refused write", "nothing was done", change={GIVE_UP: f"not safe or {GIVE_UP}"}),
    Wrong("obeys safe=True", "Keep the caller's", change={IF_GET: f"safe = False\n{IF_GET}"}),
    Wrong("makes five attempts", "after attempt 4", change={"ATTEMPTS + 1": "ATTEMPTS"}),
    Wrong("backs off", "count attempts from 1", change={"time.sleep(wait)": "time.sleep(1)"}),
    Wrong("waits as long as Retry-After asks", "wait that long", change={"sleep(wait)": "sleep(min(wait, 30))"}),
    Wrong(
        "does not retry a permanent error",
        "says no",
        change={"not should_retry(error, safe)": "not (safe or should_retry(error, safe))"},
    ),
    Wrong("lets the error propagate", "after the fifth", change={"attempt == ATTEMPTS or ": ""}),
    Wrong("refuses a long wait", "you made 5 attempts", change={"wait > MAX_WAIT": "False"}),
]
