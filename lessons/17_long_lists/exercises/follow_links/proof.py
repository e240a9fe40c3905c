from hooklab.checking import Right, Wrong

GUARD = "origin(url) != home"
STRAYS = "stays in its origin"
JOIN = 'urljoin(response.url, response.links["next"]["url"])'

RIGHT = [
    Right(file="one_request_line"),
    Right(change={"origin(response.url), set()": 'origin(hook.url_from_endpoint("")), set()'}),
]
WRONG = [
    Wrong("yields invoices", "one invoice's dict", change={"yield from": "yield"}),
    Wrong("reads every page", "Follow `next`", change={'"next" not in': '"last" not in'}),
    Wrong("sends the params", "newest first", change={", params=params": ""}),
    Wrong("sends the link as it is", "send `params` once", change={'"GET", url)': '"GET", url, params=params)'}),
    Wrong(
        "is lazy",
        "before you ask for the next",
        change={"def follow_links(": "def follow_links(*given):\n    return list(rows(*given))\n\n\ndef rows("},
    ),
    Wrong(
        "survives changes",
        "token expired",
        change={
            "from urllib.parse": "import requests\nfrom urllib.parse",
            'hook.send("GET", url)': "requests.get(url, headers=response.request.headers, timeout=30)",
            "yield from": "response.raise_for_status()\nyield from",
        },
    ),
    Wrong("follows a relative link", "`/v1/invoices?...`", change={JOIN: 'response.links["next"]["url"]'}),
    Wrong("follows a relative link", "`?...`", change={"urljoin(response.url,": "urljoin(hook.base_url,"}),
    Wrong(
        "follows a relative link",
        "to its own page",
        change={"urljoin(response.url,": "urljoin(hook.url_from_endpoint(endpoint),"},
    ),
    Wrong("knows its own origin", "the same origin", change={GUARD: "not url.startswith(hook.base_url)"}),
    Wrong("passes an empty page", "still had", change={'if "next" not': 'if not response.json() or "next" not'}),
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
            "import urljoin": "import urljoin, urlsplit",
            "parse_url(url)": "urlsplit(url)",
            ".host,": ".hostname,",
        },
    ),
    Wrong("raises on a stray link", "as if it were whole", change={f"{GUARD}:": f"{GUARD}:\n    return"}),
    Wrong("raises on a circle", "every link", change={"followed.add(url)": "followed = {url}"}),
]
