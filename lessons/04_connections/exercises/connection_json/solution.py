import json


def connection_json(base_url, login, password, timeout):
    fields = {
        "conn_type": "http",
        "host": base_url,
        "login": login,
        "password": password,
        "extra": {"timeout": timeout},
    }
    return json.dumps(fields)
