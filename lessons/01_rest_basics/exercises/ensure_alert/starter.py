import requests


def ensure_alert(base_url, token, station_id, below_c):
    raise NotImplementedError
