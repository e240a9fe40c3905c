from urllib.parse import urljoin

from urllib3.util import parse_url


def origin(url):
    parts = parse_url(url)
    return parts.scheme, parts.host, parts.port or {"http": 80, "https": 443}.get(parts.scheme)


def follow_links(hook, endpoint, params):
    raise NotImplementedError
