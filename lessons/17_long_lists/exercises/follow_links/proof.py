from hooklab.checking import Right, Wrong

GUARD = "origin(url) != home"
STRAYS = "sends nothing to another origin"
NEXT = "url = next_link(response)"


def joined_to(base):
    """Read the link with requests, and join it to `base`."""
    link = 'response.links.get("next")'
    return {NEXT: f'from urllib.parse import urljoin\nlink = {link}\nurl = link and urljoin({base}, link["url"])'}


RIGHT = [
    Right(file="one_request_line"),
    Right(change=joined_to("response.url")),  # the task states no unusual header
    Right(change={"origin(response.url), set()": 'origin(hook.url_from_endpoint("")), set()'}),
]
WRONG = [
    Wrong("yields invoices", "one invoice's dict", change={"yield from": "yield"}),
    Wrong("reads every page", "Follow `next`", change={NEXT: "url = None"}),
    Wrong("uses the params", "newest first", change={", params=params": ""}),
    Wrong("sends the link unchanged", "send `params` once", change={'"GET", url)': '"GET", url, params=params)'}),
    Wrong(
        "fetches each page only when needed",
        "before you ask for the next",
        change={"def follow_links(": "def follow_links(*given):\n    return list(rows(*given))\n\n\ndef rows("},
    ),
    Wrong(
        "survives an expired token and a deletion",
        "token expired",
        change={
            "from urllib3.util": "import requests\nfrom urllib3.util",
            'hook.send("GET", url)': "requests.get(url, headers=response.request.headers, timeout=30)",
            "yield from": "response.raise_for_status()\nyield from",
        },
    ),
    Wrong("follows a relative link", "`/v1/invoices?...`", change=joined_to('""')),
    Wrong("follows a relative link", "`?...`", change=joined_to("hook.base_url")),
    Wrong("follows a relative link", "to its own page", change=joined_to("hook.url_from_endpoint(endpoint)")),
    Wrong(
        "accepts another spelling of its origin", "the same origin", change={GUARD: "not url.startswith(hook.base_url)"}
    ),
    Wrong(
        "continues after an empty page", "still had", change={"if url is None": "if not response.json() or url is None"}
    ),
    Wrong(STRAYS, "another host", change={GUARD: "False"}),
    Wrong(STRAYS, "another host", change={GUARD: f"not followed and {GUARD}"}),
    Wrong(STRAYS, "only starts like", change={GUARD: "not url.lower().startswith(hook.base_url)"}),
    Wrong(STRAYS, "only ends like", change={GUARD: "not origin(url)[1].endswith(home[1])"}),
    Wrong(STRAYS, "Another port", change={GUARD: "origin(url)[:2] != home[:2]"}),
    Wrong(STRAYS, "Another scheme", change={GUARD: "origin(url)[1:] != home[1:]"}),
    Wrong(
        STRAYS,
        "`urlsplit` finds",
        change={
            "from urllib3.util import parse_url": "from urllib.parse import urlsplit",
            "parse_url(url)": "urlsplit(url)",
            ".host,": ".hostname,",
        },
    ),
    Wrong(
        "raises on a link to another origin", "as if it were complete", change={f"{GUARD}:": f"{GUARD}:\n    return"}
    ),
    Wrong("raises when links repeat", "every link", change={"followed.add(url)": "followed = {url}"}),
]
