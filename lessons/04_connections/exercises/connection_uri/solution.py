from urllib.parse import quote, urlencode


def connection_uri(host, login, password, headers):
    credentials = quote(login, safe="") + ":" + quote(password, safe="")
    return f"http://{credentials}@{host}/https?{urlencode(headers)}"
