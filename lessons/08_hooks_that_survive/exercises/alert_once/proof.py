from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="plain_loop"),
    Right(file="with_tenacity"),
    Right(change={"hashlib.sha256(work.encode()).hexdigest()": "work"}),
]
WRONG = [
    Wrong("makes no duplicate", "Every attempt needs the same", change={"headers=headers,": ""}),
    Wrong(
        "survives a task retry",
        "cannot depend on chance",
        change={"import hashlib": "import uuid", "hashlib.sha256(work.encode()).hexdigest()": "str(uuid.uuid4())"},
    ),
    Wrong(
        "survives a task retry",
        "cannot depend on chance",
        change={"hashlib.sha256(work.encode()).hexdigest()": "str(hash(work))"},
    ),
    Wrong(
        "survives a task retry",
        "cannot depend on chance",
        change={
            "import hashlib": "import uuid\nKEYS = {}",
            "hashlib.sha256(work.encode()).hexdigest()": "KEYS.setdefault(work, str(uuid.uuid4()))",
        },
    ),
    Wrong(
        "survives a task retry",
        "cannot depend on chance",
        change={"[run_id,": "[time.time() // 60, run_id,"},
    ),
    Wrong("tells alerts apart", "the whole alert", change={"hashlib.sha256(work.encode()).hexdigest()": "run_id"}),
    Wrong(
        "tells alerts apart",
        "another `note`",
        change={"[run_id, alert]": '[run_id, alert["station"], alert["below_c"]]'},
    ),
    Wrong("tells alerts apart", "another `notify`", change={"[run_id, alert]": '[run_id, {**alert, "notify": None}]'}),
    Wrong("tells runs apart", "depend on the run id", change={"[run_id, alert]": "alert"}),
    Wrong(
        "retries a transient error",
        "It has three",
        change={"(requests.ConnectionError, requests.Timeout)": "ConnectionError"},
    ),
    Wrong(
        "makes the right number of attempts",
        "It should be 1",
        change={"response.status_code not in RETRIED": "response.ok"},
    ),
    Wrong(
        "makes the right number of attempts",
        "It should be 3",
        file="with_tenacity",
        change={"after_attempt(3)": "after_attempt(4)"},
    ),
    Wrong("ignores the order of keys", "keys in another order", change={", sort_keys=True": ""}),
    Wrong(
        "ignores the order of keys",
        "keys in another order",
        change={"json.dumps([run_id, alert], sort_keys=True)": 'f"{run_id} {sorted(alert.items())}"'},
    ),
    Wrong(
        "tells alerts apart",
        "another `note`",
        change={
            "sort_keys=True": "sort_keys=True, ensure_ascii=False",
            "work.encode()": 'work.encode("ascii", "ignore")',
        },
    ),
    Wrong(
        "tells alerts apart",
        "the whole alert",
        change={"[run_id, alert]": '[run_id, {**alert, "below_c": int(alert["below_c"])}]'},
    ),
    Wrong(
        "makes the right number of attempts",
        "a broken connection, then",
        file="with_tenacity",
        change={
            "after_attempt(3)": "after_attempt(9) | (lambda state: state.attempt_number > 2 + broke(state))",
            "def is_temporary": (
                "def broke(state):\n    return isinstance(state.outcome.exception(), OSError)\n\n\ndef is_temporary"
            ),
        },
    ),
]
