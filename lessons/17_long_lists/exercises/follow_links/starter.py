from urllib3.util import parse_url

from hooklab_provider.hooks.links import next_link


def origin(url):  # the same as in the lesson
    parts = parse_url(url)
    default_port = {"http": 80, "https": 443}.get(parts.scheme)
    return parts.scheme, parts.host, parts.port or default_port


def follow_links(hook, endpoint, params):
    raise NotImplementedError
