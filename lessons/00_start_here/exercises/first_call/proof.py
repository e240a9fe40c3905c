from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="whole_list"),
]
WRONG = [
    Wrong("returns the city", "Is the `return` missing?", change={"return hook": "hook"}),
    Wrong("returns the city", "the whole station", change={'["city"]': ""}),
    Wrong("uses the argument", "Put `station_id` in the path", change={"{station_id}": "OSL"}),
    Wrong("uses the argument", "Put an `f` before", change={'f"v1': '"v1'}),
    Wrong("reads the response", "Call `.json()`", change={".json()": ""}),
    Wrong("asks the service", "sent no request", file="always_oslo"),
    Wrong("finds any station", "only the first page", file="whole_list", change={"?limit=100": ""}),
]
