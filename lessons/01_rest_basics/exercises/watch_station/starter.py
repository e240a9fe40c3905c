import requests


def watch_station(base_url, token, station_id, below_c, email):
    raise NotImplementedError
