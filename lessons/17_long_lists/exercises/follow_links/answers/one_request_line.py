from urllib.parse import urljoin

from urllib3.util import parse_url


def follow_links(hook, endpoint, params):
    url, seen = hook.url_from_endpoint(endpoint), []
    home = parse_url(url)
    while url:
        there = parse_url(url)
        if (there.scheme, there.host, there.port or 443) != (home.scheme, home.host, home.port or 443) or url in seen:
            raise ValueError(f"Not following {url}")
        seen.append(url)
        response = hook.send("GET", url, params=params)
        yield from response.json()
        link, params = response.links.get("next"), None
        url = link and urljoin(response.url, link["url"])
