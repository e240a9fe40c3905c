from hooklab.checking import Right, Wrong

FIX = "session.auth = BearerAuth(token)"
RIGHT = [Right(change={FIX: 'session.headers["Authorization"] = f"Bearer {token}"'})]
WRONG = [
    Wrong("sends the token", "no `Authorization` header", file="starter", change={"response.raise_for_status()": ""}),
    Wrong("sends the token", "not this connection's password", change={FIX: 'session.auth = BearerAuth("token")'}),
    Wrong("sends the token", "something else", change={FIX: 'session.headers["Authorization"] = token'}),
]
