from hooklab.checking import Right, Wrong

KEY = 'Credentials({"X-Depot-Key": self.required(connection.password, "a key as its password")})'
IS_A_PROBLEM, IS_LAST = 'if body.get("ok") is False:', 'if page >= answer["last_page"]:'

RIGHT = [
    Right(change={KEY: 'Credentials({"x-depot-key": connection.password})'}),
    Right(change={IS_A_PROBLEM: 'if "problem" in body:', IS_LAST: 'if page == answer["last_page"]:'}),
]
WRONG = [
    Wrong("signs in", "wants only", change={KEY: "Credentials.bearer(connection.password)"}),
    Wrong("signs in", "nothing else", change={KEY: 'Credentials({"X-Depot-Key": f"Bearer {connection.password}"})'}),
    Wrong("sends a search", "A search is", change={'"POST"': '"GET"'}),
    Wrong("sends a search", "no JSON body", change={"json=search": "params=search"}),
    Wrong("sends a search", "from 1", change={"count(1)": "count()"}),
    Wrong("sends a search", "50 at most", change={"50": "100"}),
    Wrong("yields every parcel", "You yielded 40 things", change={IS_LAST: 'if len(answer["parcels"]) < 50:'}),
    Wrong("yields every parcel", "You yielded 40 things", change={IS_LAST: 'if not answer["parcels"]:'}),
    Wrong("yields every parcel", "You yielded 4 things", change={"yield from": "yield"}),
    Wrong("spares the allowance", "largest pages", change={', "per_page": 50': ""}),
    Wrong("spares the allowance", "You sent 5 requests", change={"page >=": "page >"}),
    Wrong("gets past a fault", "One 503", change={", safe=True": ""}),
    Wrong("gets past a fault", "Not every error", change={IS_A_PROBLEM: 'if not body.get("ok"):'}),
    Wrong("raises a problem", "you raised `KeyError`", change={IS_A_PROBLEM: "if response.status_code == 400:"}),
    Wrong("quotes the problem", "its `code` is ``", change={', code=body["problem"]["code"]': ""}),
]
