from hooklab.checking import Right, Wrong

RIGHT = [Right(change={'session.headers["X-Spokely-Key"] = key': 'options["headers"] = {"x-spokely-key": key}'})]
WRONG = [
    Wrong("authenticates", "is missing", change={"X-Spokely-Key": "Authorization"}),
    Wrong("authenticates", "is not valid", change={'"] = key': '"] = "key"'}),
]
