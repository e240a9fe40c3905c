import requests


def find_station(base_url, token, station_id):
    raise NotImplementedError
