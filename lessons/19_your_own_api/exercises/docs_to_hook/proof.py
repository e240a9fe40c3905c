from hooklab.checking import Right, Wrong

KEY = 'Credentials({"X-Depot-Key": key})'
IS_A_PROBLEM, IS_LAST = 'if body.get("ok") is False:', 'if page >= body["last_page"]:'

RIGHT = [
    Right(change={KEY: 'Credentials({"x-depot-key": connection.password})'}),
    Right(change={IS_A_PROBLEM: 'if "problem" in body:', IS_LAST: 'if page == body["last_page"]:'}),
]
WRONG = [
    Wrong("authenticates with X-Depot-Key", "wants only", change={KEY: "Credentials.bearer(connection.password)"}),
    Wrong(
        "authenticates with X-Depot-Key",
        "nothing else",
        change={KEY: 'Credentials({"X-Depot-Key": f"Bearer {connection.password}"})'},
    ),
    Wrong("sends a search", "A search is", change={'"POST"': '"GET"'}),
    Wrong("sends a search", "no JSON body", change={"json=search": "params=search"}),
    Wrong("sends a search", "from 1", change={"count(1)": "count()"}),
    Wrong("sends a search", "50 at most", change={"50": "100"}),
    Wrong("yields every parcel", "You yielded 40 things", change={IS_LAST: 'if len(body["parcels"]) < 50:'}),
    Wrong("yields every parcel", "You yielded 40 things", change={IS_LAST: 'if not body["parcels"]:'}),
    Wrong("yields every parcel", "You yielded 4 things", change={"yield from": "yield"}),
    Wrong("sends as few requests as possible", "largest pages", change={', "per_page": 50': ""}),
    Wrong("sends as few requests as possible", "You sent 5 requests", change={"page >=": "page >"}),
    Wrong("retries a transient error", "One 503", change={", safe=True": ""}),
    Wrong("retries a transient error", "Not every error", change={IS_A_PROBLEM: 'if not body.get("ok"):'}),
    Wrong(
        "raises ApiError when ok is false",
        "you raised `KeyError`",
        change={IS_A_PROBLEM: "if response.status_code == 400:"},
    ),
    Wrong("keeps the problem's text and code", "its `code` is ``", change={', code=body["problem"]["code"]': ""}),
]
