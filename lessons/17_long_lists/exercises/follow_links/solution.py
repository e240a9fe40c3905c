from urllib3.util import parse_url

from hooklab_provider.hooks.links import next_link


def origin(url):
    parts = parse_url(url)
    return parts.scheme, parts.host, parts.port or {"http": 80, "https": 443}.get(parts.scheme)


def follow_links(hook, endpoint, params):
    response = hook.send("GET", endpoint, params=params)
    home, followed = origin(response.url), set()
    while True:
        yield from response.json()
        url = next_link(response)
        if url is None:
            return
        if origin(url) != home:
            raise ValueError(f"The next link leads to {origin(url)}, and the token is for {home}.")
        if url in followed:
            raise ValueError("The same next link came twice, so the pages would never end.")
        followed.add(url)
        response = hook.send("GET", url)
