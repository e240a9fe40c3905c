import json


def connection_json(base_url, login, password, timeout):
    raise NotImplementedError
