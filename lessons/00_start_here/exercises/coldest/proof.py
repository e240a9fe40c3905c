from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="another_way"),
]
WRONG = [
    Wrong("returns the id", "Return the station's id", change={')["station"]': ')["temp_c"]'}),
    Wrong("finds the lowest", "the warmest of", change={"min(": "max("}),
    Wrong("asks the service", "sent no request", file="sent_no_request"),
    Wrong("finds the lowest", "The coldest is", file="the_coldest_is"),
    Wrong("finds the lowest", "of:", file="of"),
    Wrong("finds the lowest", "of:", change={'reading["temp_c"]': 'int(reading["temp_c"])'}),
    Wrong("finds the lowest", "You returned `None`", file="you_returned_none"),
]
