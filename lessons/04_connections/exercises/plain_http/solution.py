import json


def harbour_json(host, login, password):
    fields = {
        "conn_type": "http",
        "schema": "https",
        "host": host,
        "login": login,
        "password": password,
    }
    return json.dumps(fields)
