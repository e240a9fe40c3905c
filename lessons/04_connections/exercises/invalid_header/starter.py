import json


def polar_json(host, login, password):
    fields = {
        "conn_type": "http",
        "schema": "https",
        "host": host,
        "login": login,
        "password": password,
        "extra": {"timeout": 10, "page_size": 50},
    }
    return json.dumps(fields)
