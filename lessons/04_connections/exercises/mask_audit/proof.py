from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="masks_from_connection"),
    Right(file="masks_in_filter"),
]
WRONG = [
    Wrong("keeps the log clean", "without the word `Basic`", change={'.removeprefix("Basic ")': ""}),
    Wrong(
        "keeps the log clean",
        "pass the value alone",
        change={'mask_secret(sent["X-Depot-Pin"])': "mask_secret(dict(sent))"},
    ),
    Wrong("keeps the log clean", "before `audit` runs", change={"sent = response": "audit(response); sent = response"}),
    Wrong("uses its connection", "looked up `weather`", change={'"GET", conn_id': '"GET", "weather"'}),
    Wrong("passes the response unchanged", "unchanged", change={"audit(response)": "sent.clear(); audit(response)"}),
    Wrong("keeps XComs clean", "XComs are not masked", change={'response.json()["account"]': "dict(sent)"}),
    Wrong(
        "does nothing at parse time",
        "Move it inside the task",
        change={"@task": "HttpHook.get_connection(conn_id)\n@task"},
    ),
    Wrong(
        "keeps the log clean",
        "percent-encoded",
        change={"audit(response)": "audit(response); print(HttpHook.get_connection(conn_id).get_uri())"},
    ),
    Wrong(
        "keeps the log clean",
        "before `audit` runs",
        change={'sent["Authorization"].removeprefix("Basic ")': "HttpHook.get_connection(conn_id).password"},
    ),
    Wrong(
        "keeps the audit's lines",
        "Let it print",
        change={"audit(response)": "import contextlib\nwith contextlib.redirect_stdout(None):\n    audit(response)"},
    ),
]
