from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="adapter"),
    Right(file="tenacity"),
    Right(change={"time.sleep(max(asked, backoff))": "time.sleep(asked or 0.0001)"}),
    Right(change={"import time": "import threading", "time.sleep(": "threading.Event().wait("}),
    Right(
        change={
            "import time": "from asyncio import run, sleep",
            "time.sleep(max(asked, backoff))": "run(sleep(max(asked, 0.1)))",
        }
    ),
    Right(change={"or attempt == ATTEMPTS": ""}),
]
WRONG = [
    Wrong("waits before each retry", "with no wait", change={"time.sleep(max(asked, backoff))": "time.sleep(asked)"}),
    Wrong("waits before each retry", "with no wait", file="adapter", change={"Waiting(total": "Retry(total"}),
    Wrong(
        "waits before each retry",
        "`Retry-After: 0`",
        change={"time.sleep(max(asked, backoff))": 'time.sleep(int(response.headers.get("Retry-After", backoff)))'},
    ),
    Wrong(
        "obeys Retry-After",
        "as each response asks",
        change={"time.sleep(max(asked, backoff))": "time.sleep(backoff)"},
    ),
    Wrong(
        "obeys Retry-After",
        "as each response asks",
        change={"time.sleep(max(asked, backoff))": "time.sleep(min(max(asked, backoff), 120))"},
    ),
    Wrong("gives up on a long wait", "holding its worker slot", change={"if asked > LONGEST_WAIT:": "if False:"}),
    Wrong(
        "gives up on a long wait",
        "holding its worker slot",
        change={"if asked > LONGEST_WAIT:": "if asked > LONGEST_WAIT and response.status_code == 429:"},
    ),
    Wrong(
        "gives up on a long wait",
        "slept for 1200 s",
        file="adapter",
        change={"int(retry_after) > 300": "False", "total=4,": "total=4, retry_after_max=300,"},
    ),
    Wrong(
        "retries a transient error",
        "a 429 should get five",
        change={"if asked > LONGEST_WAIT:": "if asked >= LONGEST_WAIT:"},
    ),
    Wrong(
        "obeys Retry-After",
        "got a 500 with `Retry-After",
        change={"max(asked,": "max(asked * (response.status_code == 429),"},
    ),
    Wrong(
        "obeys Retry-After",
        "as each response asks",
        file="tenacity",
        change={"response.headers": "(response.headers if response else {})"},
    ),
    Wrong("stops after five attempts", "You made 6 attempts", change={"ATTEMPTS = 5": "ATTEMPTS = 6"}),
    Wrong("retries a transient error", "That was attempt 4", change={"ATTEMPTS = 5": "ATTEMPTS = 4"}),
    Wrong("retries a transient error", "a 504 should get five", change={", 504}": "}"}),
    Wrong(
        "raises other errors at once",
        "you retried a 501",
        change={"{429, 500, 502, 503, 504}": "{429, *range(500, 600)}"},
    ),
    Wrong(
        "raises other errors at once",
        "you retried a 400",
        change={"response.status_code not in RETRIED": "response.ok"},
    ),
    Wrong(
        "raises other errors at once",
        "you retried a 400",
        change={"not in RETRIED": 'not in RETRIED and "Retry-After" not in response.headers'},
    ),
    Wrong("never returns an error response", "It should raise", change={"response.raise_for_status()": "pass"}),
    Wrong(
        "returns the successful response", "successful `Response`", change={"return response": "return response.json()"}
    ),
    Wrong("retries a transient error", "That was attempt 1", change={', "check_response": False': ""}),
    Wrong("raises other errors at once", "you retried a 403", change={"{429,": "{403, 429,"}),
    Wrong("obeys Retry-After", "as each response asks", change={"max(asked, backoff)": "max(asked * 0.9, backoff)"}),
]
