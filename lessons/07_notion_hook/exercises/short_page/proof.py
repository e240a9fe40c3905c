from hooklab.checking import Right, Wrong

STOP = 'not page["has_more"]'
RIGHT = [Right(change={STOP: 'page["next_cursor"] is None'})]
WRONG = [
    Wrong("gives every row", "fetched held 3", change={STOP: 'page["has_more"]'}),
    Wrong("gives every row", "fetched held 0", change={STOP: 'not page["results"]'}),
]
