from urllib.parse import quote, urlencode


def connection_uri(host, login, password, headers):
    raise NotImplementedError
