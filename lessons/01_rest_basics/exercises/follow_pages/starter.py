import requests


def all_stations(base_url, token):
    raise NotImplementedError
