from hooklab.checking import Right, Wrong

RIGHT = [Right(change={'f"frost-{station}-{run_id}"': 'run_id + "/" + station'})]
WRONG = [
    Wrong("gives every try the same key", "nothing random", file="starter", change={"{station}": "{station}-{run_id}"}),
    Wrong("tells runs apart", "Use `run_id`", change={"-{run_id}": ""}),
    Wrong("depends on the station", "Use `station`", change={"-{station}": ""}),
]
