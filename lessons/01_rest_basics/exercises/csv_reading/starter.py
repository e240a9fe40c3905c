import requests


def reading_csv(base_url, token, station_id, date):
    raise NotImplementedError
