from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="reads_the_fields"),
]
WRONG = [
    Wrong("says refused", "For a wrong password", file="only_looks_up"),
    Wrong("sends nothing unencrypted", "over plain `http`", change={'url.lower().startswith("http://")': "False"}),
    Wrong(
        "says ok",
        "`https://` in its host",
        change={'url.lower().startswith("http://")': 'hook.get_connection(conn_id).schema != "https"'},
    ),
    Wrong("says unreachable", "not Python's built-in", change={"requests.ConnectionError": "ConnectionError"}),
    Wrong("raises on anything else", "cannot be sent as a header", change={"requests.ConnectionError": "Exception"}),
    Wrong("says refused", "For a 403 response", change={"in (401, 403)": "== 401"}),
    Wrong("raises on anything else", "returned `'refused'`", change={"in (401, 403)": ">= 400"}),
    Wrong("raises on anything else", "returned `'ok'`", change={"response.raise_for_status()": "pass"}),
    Wrong("asks for v1/me", "You sent `POST /v1/me`", change={'"GET", conn_id': "http_conn_id=conn_id"}),
    Wrong(
        "sends nothing unencrypted",
        "over plain `http`",
        change={'url.lower().startswith("http://")': '"https" not in url'},
    ),
    Wrong("raises on anything else", "returned `'refused'`", change={"in (401, 403)": "in range(400, 404)"}),
    Wrong(
        "raises on anything else",
        "returned `'ok'`",
        change={"response.raise_for_status()": "assert response.status_code <= 400"},
    ),
]
