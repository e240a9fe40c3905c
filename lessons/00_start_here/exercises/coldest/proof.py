from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="sorts_the_ids"),
]
WRONG = [
    Wrong("returns the id", "Return the station's id", change={')["station"]': ')["temp_c"]'}),
    Wrong("finds the coldest", "the warmest of", change={"min(": "max("}),
    Wrong("asks the service", "sent no request", file="sorts_without_asking"),
    Wrong("finds the coldest", "The coldest is", file="forgets_the_lowest"),
    Wrong("finds the coldest", "of:", file="takes_zero_for_unset"),
    Wrong("finds the coldest", "of:", change={'reading["temp_c"]': 'int(reading["temp_c"])'}),
    Wrong("finds the coldest", "You returned `None`", file="starts_from_zero"),
    Wrong("finds the coldest", "The coldest is", file="compares_neighbours"),
    Wrong("finds the coldest", "The coldest is", change={"in station_ids": "in station_ids[:3]"}),
    Wrong("finds the coldest", "The coldest is", change={'reading["temp_c"]': 'str(reading["temp_c"])'}),
]
