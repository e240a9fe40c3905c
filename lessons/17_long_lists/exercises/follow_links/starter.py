from urllib3.util import parse_url

from hooklab_provider.hooks.links import next_link


def origin(url):
    parts = parse_url(url)
    return parts.scheme, parts.host, parts.port or {"http": 80, "https": 443}.get(parts.scheme)


def follow_links(hook, endpoint, params):
    raise NotImplementedError
