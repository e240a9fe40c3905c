from hooklab.checking import Right, Wrong

# tests/test_drills.py proves the check on every style, with other kinds of right answer.
RIGHT = [Right(change={"ATTEMPTS = 5": "ATTEMPTS = 3"})]
WRONG = [
    Wrong("reads every page", "no method `list_records`", change={"def list_records": "def records"}),
    Wrong("retries a read", "without a wait", change={"time.sleep(wait)": "pass"}),
    Wrong("retries a read", "Attempt 1 got a 503", change={"ATTEMPTS = 5": "ATTEMPTS = 1"}),
    Wrong("retries a read", "got no response", change={"requests.ConnectionError,": ""}),
    Wrong("gives up in the end", "still trying after 10", change={"ATTEMPTS = 5": "ATTEMPTS = 50"}),
]
