from hooklab.checking import Right, Wrong

RIGHT = [Right(change={'method="GET", http_conn_id=': '"GET", '})]
WRONG = [
    Wrong("sends a GET", "The hook sent PUT", change={'"GET"': '"PUT"'}),
    Wrong("runs", "multiple values", file="starter", change={"extra_options=": 'method="GET", extra_options='}),
    Wrong("returns the country", "That station's country", change={'response.json()["country"]': '"NO"'}),
]
