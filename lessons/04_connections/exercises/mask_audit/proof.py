from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="masks_from_connection"),
    Right(file="masks_in_filter"),
]
WRONG = [
    Wrong("keeps secrets out of the log", "without the word `Basic`", change={'.removeprefix("Basic ")': ""}),
    Wrong(
        "keeps secrets out of the log",
        "pass the value alone",
        change={'mask_secret(sent["X-Depot-Pin"])': "mask_secret(dict(sent))"},
    ),
    Wrong(
        "keeps secrets out of the log",
        "before `audit` runs",
        change={"sent = response": "audit(response); sent = response"},
    ),
    Wrong("uses its connection", "looked up `weather`", change={'"GET", conn_id': '"GET", "weather"'}),
    Wrong("passes the response unchanged", "unchanged", change={"audit(response)": "sent.clear(); audit(response)"}),
    Wrong("keeps secrets out of XComs", "XComs are not masked", change={'response.json()["account"]': "dict(sent)"}),
    Wrong(
        "does nothing at parse time",
        "Move it inside the task",
        change={"@task": "HttpHook.get_connection(conn_id)\n@task"},
    ),
    Wrong(
        "keeps secrets out of the log",
        "percent-encoded",
        change={"audit(response)": "audit(response); print(HttpHook.get_connection(conn_id).get_uri())"},
    ),
    Wrong(
        "keeps secrets out of the log",
        "before `audit` runs",
        change={'sent["Authorization"].removeprefix("Basic ")': "HttpHook.get_connection(conn_id).password"},
    ),
    Wrong(
        "logs what audit prints",
        "Let it print",
        change={"audit(response)": "import contextlib\nwith contextlib.redirect_stdout(None):\n    audit(response)"},
    ),
]
