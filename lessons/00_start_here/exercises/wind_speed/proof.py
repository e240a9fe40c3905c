from hooklab.checking import Right, Wrong

RIGHT = [Right(change={"v1/readings": "/v1/readings"})]
WRONG = [
    Wrong("runs", "404:Not Found", change={"v1/readings": "readings"}),
    Wrong("returns the wind speed", "That station's wind is", change={"{station_id}": "OSL"}),
    Wrong("reads the response", "has only", change={"readings?station=": "stations/"}),
]
