from hooklab.checking import Right, Wrong

RIGHT = [Right(change={'{"timeout": 10}': 'json.dumps({"timeout": 10})'})]
WRONG = [
    Wrong("sends no other header", "the header `page_size`", file="starter", change={"50": '"50"'}),
    Wrong("keeps the timeout", "Keep the number 10", change={'"extra": {"timeout": 10},': ""}),
]
