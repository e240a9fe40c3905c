from hooklab.checking import Right, Wrong

RIGHT = [Right(change={'f"v1/stations/{station_id}"': '"v1/stations/" + station_id'})]
WRONG = [
    Wrong("asks for the station", "asked for `/v1/stations/OSL`", change={"{station_id}": "OSL"}),
    Wrong("runs", "404", change={'f"v1': '"v1'}),
    Wrong("returns the station", "returned `None`", change={"return self._request": "self._request"}),
]
