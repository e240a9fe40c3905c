from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="another_way"),
    Right(file="another_way_2"),
]
WRONG = [
    Wrong("keeps the log clean", "without the word `Basic`", change={'.removeprefix("Basic ")': ""}),
    Wrong(
        "keeps the log clean",
        "pass the value alone",
        change={'mask_secret(sent["X-Depot-Pin"])': "mask_secret(dict(sent))"},
    ),
    Wrong("keeps the log clean", "before `audit` runs", change={"sent = response": "audit(response); sent = response"}),
    Wrong("uses the connection", "Pass `conn_id`", change={'"GET", conn_id': '"GET", "weather"'}),
    Wrong("passes the response unchanged", "unchanged", change={"audit(response)": "sent.clear(); audit(response)"}),
    Wrong("keeps XComs clean", "XComs are not masked", change={'response.json()["account"]': "dict(sent)"}),
    Wrong(
        "is quiet at parse time", "Move it inside the task", change={"@task": "HttpHook.get_connection(conn_id)\n@task"}
    ),
    Wrong(
        "keeps the log clean",
        "percent-encoded",
        change={"audit(response)": "audit(response); print(HttpHook.get_connection(conn_id).get_uri())"},
    ),
]
