from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={'"limit": 100': '"limit": 1', "cursor is None": "not cursor"}),
    Right(file="recursive_urllib"),
    Right(
        change={
            "import requests": "import requests\nfrom urllib3 import Retry",
            "while True:": (
                "session = requests.Session()\n"
                "retry = Retry(3, backoff_factor=2, status_forcelist=[429, 500, 502, 503, 504])\n"
                "session.mount(base_url, requests.adapters.HTTPAdapter(max_retries=retry))\n"
                "while True:"
            ),
            "requests.get": "session.get",
        }
    ),
]
WRONG = [
    Wrong("follows every cursor", "at page 1, which held 100", change={"cursor is None": "True"}),
    Wrong(
        "follows every cursor",
        "at page 1, which held 3",
        change={"cursor is None": 'cursor is None or len(page["stations"]) < 100'},
    ),
    Wrong(
        "follows every cursor",
        "was empty but had a cursor",
        change={"cursor is None": 'cursor is None or not page["stations"]'},
    ),
    Wrong("follows every cursor", "at the cursor `'null'`", change={"cursor is None": 'cursor in (None, "null")'}),
    Wrong("follows every cursor", "at page 100", file="stops_at_page_100"),
    Wrong(
        "sends the cursor back",
        "Send it untouched",
        change={"url, params=query": 'f"{url}?cursor={cursor}" if cursor else url'},
    ),
    Wrong("sends the cursor back", "when the API had given none", change={"[], None": '[], ""'}),
    Wrong("puts one station in each item", "one whole station", change={".extend(": ".append("}),
    Wrong(
        "keeps every page",
        "the last included",
        change={'stations.extend(page["stations"])': 'stations = page["stations"]'},
    ),
    Wrong(
        "keeps the order",
        "in another order",
        change={"return stations": 'return sorted(stations, key=lambda s: s["id"])'},
    ),
    Wrong(
        "returns a list", "a `generator`", change={'stations.extend(page["stations"])': 'yield from page["stations"]'}
    ),
    Wrong(
        "puts one station in each item",
        "from an earlier one",
        change={"token):": "token, stations=[]):", "stations, cursor = [], None": "cursor = None"},
    ),
    Wrong(
        "raises on an error status",
        "status code 500",
        change={"response.raise_for_status()": "if not response.ok:\n    return stations"},
    ),
    Wrong(
        "raises on an error status",
        "status code 404",
        change={"response.raise_for": "if response.status_code == 404:\n    return stations\nresponse.raise_for"},
    ),
    Wrong(
        "sends the cursor back",
        "got back `''`",
        change={'page["next_cursor"]': 'page["next_cursor"] and page["next_cursor"].strip()'},
    ),
    Wrong("ends", "still sending requests", change={'"cursor": cursor': '"next_cursor": cursor'}),
    Wrong(
        "keeps every page",
        "Keep every station",
        change={"return stations": 'return list({s["city"]: s for s in stations}.values())'},
    ),
]
