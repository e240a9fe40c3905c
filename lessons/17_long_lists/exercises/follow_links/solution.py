from urllib3.util import parse_url

from hooklab_provider.hooks.links import next_link


def origin(url):  # the same as in the lesson
    parts = parse_url(url)
    default_port = {"http": 80, "https": 443}.get(parts.scheme)
    return parts.scheme, parts.host, parts.port or default_port


def follow_links(hook, endpoint, params):
    response = hook.send("GET", endpoint, params=params)
    home, followed = origin(response.url), set()
    while True:
        yield from response.json()
        url = next_link(response)
        if url is None:
            return
        if origin(url) != home:
            raise ValueError(f"The next link leads to another origin: {origin(url)}.")
        if url in followed:
            raise ValueError("The same next link came twice, so the list has no end.")
        followed.add(url)
        response = hook.send("GET", url)
