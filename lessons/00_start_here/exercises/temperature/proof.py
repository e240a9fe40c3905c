from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={'f"v1/readings?station={station_id}"': '"v1/readings", data={"station": station_id}'}),
]
WRONG = [
    Wrong("asks the service", "sent no request", file="copied_number"),
    Wrong("uses the argument", "Put `station_id` after", change={"{station_id}": "OSL"}),
    Wrong("returns the number", "the whole reading", change={'["temp_c"]': ""}),
    Wrong("returns the number", "not a number", change={"return hook": "return str(hook", '["temp_c"]': '["temp_c"])'}),
    Wrong("names the connection", "which comes second", change={'"GET", "weather"': '"weather"'}),
    Wrong("reads the response", "has only", change={"readings?station=": "stations/"}),
    Wrong("reads with GET", "sent POST", change={'"GET", "weather"': 'http_conn_id="weather"'}),
    Wrong("returns the number", "the service said `-", change={"return hook": "return abs(hook", '_c"]': '_c"])'}),
    Wrong("returns the number", "the service said `0.0`", change={'["temp_c"]': '["temp_c"] or None'}),
]
