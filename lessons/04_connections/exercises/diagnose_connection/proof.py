from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="reads_the_fields"),
]
WRONG = [
    Wrong("returns 'refused' when it should", "For a wrong password", file="only_looks_up"),
    Wrong("sends nothing unencrypted", "over plain `http`", change={'url.lower().startswith("http://")': "False"}),
    Wrong(
        "returns 'ok' when it should",
        "`https://` in its host",
        change={'url.lower().startswith("http://")': 'hook.get_connection(conn_id).schema != "https"'},
    ),
    Wrong(
        "returns 'unreachable' when it should",
        "not Python's built-in",
        change={"requests.ConnectionError": "ConnectionError"},
    ),
    Wrong("raises on any other error", "cannot be sent as a header", change={"requests.ConnectionError": "Exception"}),
    Wrong("returns 'refused' when it should", "For a 403 response", change={"in (401, 403)": "== 401"}),
    Wrong("raises on any other error", "returned `'refused'`", change={"in (401, 403)": ">= 400"}),
    Wrong("raises on any other error", "returned `'ok'`", change={"response.raise_for_status()": "pass"}),
    Wrong("asks for v1/me", "You sent `POST /v1/me`", change={'"GET", conn_id': "http_conn_id=conn_id"}),
    Wrong(
        "sends nothing unencrypted",
        "over plain `http`",
        change={'url.lower().startswith("http://")': '"https" not in url'},
    ),
    Wrong("raises on any other error", "returned `'refused'`", change={"in (401, 403)": "in range(400, 404)"}),
    Wrong(
        "raises on any other error",
        "returned `'ok'`",
        change={"response.raise_for_status()": "assert response.status_code <= 400"},
    ),
]
