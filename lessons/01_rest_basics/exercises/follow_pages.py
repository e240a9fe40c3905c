from hooklab.checking import Exercise, Right, Wrong, brief

from ._calls import attempt, none_refused

AWKWARD = ["0", "null", " ", "None", "false", "a+b&c=d#e%", "%41%2B", "Tromsø é", " x/y?z ", "007"]
STATUSES = (500, 404, 429, 400, 401, 403, 410, 502, 503, 504)


def stage(t, count, caps=(), cursors=()):
    """A new scenario. Whatever its `limit`, an answer needs at most `count` requests, plus one for each empty page."""
    t.fresh()
    t.weather.stations = [
        {"id": f"{t.word().upper()}{n}", "city": t.word().title(), "country": "NO"} for n in range(count)
    ]
    if count > 2 and t.weather.stations[0]["id"] < t.weather.stations[1]["id"]:  # so sorting never keeps the order
        t.weather.stations[:2] = t.weather.stations[1::-1]
    t.weather.page_caps, t.weather.cursor_texts = list(caps), list(cursors)


def explain_cursor(t):
    given = None
    for sent in t.wire:
        if sent.reply.status == 200:
            given = sent.reply.json.get("next_cursor")
        elif sent.reply.status == 400 and sent.reply.json["error"].startswith("This cursor"):
            arrived = sent.request.query["cursor"]
            t.expect(
                given is not None,
                "sends the cursor back",
                f"You sent the cursor `{arrived!r}` when the API had given none. Leave `cursor` out of the first "
                "request, and stop at a null one.",
            )
            t.fail(
                "sends the cursor back",
                f"The API gave the cursor `{given!r}` and got back `{arrived!r}`. "
                "Send it untouched, and let `params=` encode it.",
            )


def explain_stop(t, counted):
    pages = [sent.reply.json for sent in t.wire if sent.request.path == "/v1/stations"]
    if not pages or (cursor := pages[-1]["next_cursor"]) is None:
        return
    size = len(pages[-1]["stations"])
    if cursor in AWKWARD:
        where = f"at the cursor `{cursor!r}`, which is text like any other"
    elif size == 0:
        where = f"at page {len(pages)}, which was empty but had a cursor"
    else:
        where = f"at page {len(pages)}, which held {size} and had a cursor"
    t.fail("follows every cursor", f"{counted} You stopped {where}. Only a null cursor ends the list.")


def compare(t, all_stations):
    wanted = t.weather.stations
    got, error = attempt(t, lambda *arguments: as_list(t, all_stations(*arguments)))
    if error is None and got == wanted:
        return
    explain_cursor(t)
    if error:
        raise error
    none_refused(t)
    counted = f"You returned {len(got)} stations, and the service has {len(wanted)}."
    for item in got:
        t.expect(
            not isinstance(item, list),
            "returns the stations",
            "Your list holds a list for each page. Each item should be one whole station: use `extend`, not `append`.",
        )
        t.expect(
            isinstance(item, dict) and set(item) == {"id", "city", "country"},
            "returns the stations",
            f"Your list holds `{brief(item)}`. Each item should be one whole station, as the API sent it.",
        )
        t.expect(
            item in wanted,
            "returns the stations",
            f"Your list holds `{brief(item)}`, which was not sent in this call. Is it left from an earlier one?",
        )
    t.expect(len(got) <= len(wanted), "returns each once", f"{counted} Some are in your list more than once.")
    if any(station not in got for station in wanted):
        explain_stop(t, counted)
        t.fail("keeps every page", f"{counted} Keep the stations of every page, the first and the last included.")
    t.fail("keeps the order", "You returned every station, but in another order. Keep the order in which they came.")


def as_list(t, got):
    seen = "`None`" if got is None else f"a `{type(got).__name__}`"
    t.expect(
        isinstance(got, list),
        "returns a list",
        f"Your function returned {seen}. Return a list of stations.",
    )
    return got


def check(t, all_stations):
    for count, caps, cursors in (
        (t.random.randint(205, 220), (), ()),  # more than two of the largest pages
        (9, (3, 1, 2, 1, 2), ()),  # short pages
        (4, (0, 0, 1, 0, 1, 0, 0, 0, 1, 1, 0, 0), ()),  # empty pages: first, middle and last
        (len(AWKWARD) + 1, [1] * (len(AWKWARD) + 1), AWKWARD),
        (0, (), ()),
        (1, (), ()),
        (3, (1, *[0] * 102, 1, 1), ()),  # outlasts a limit on pages, or on empty pages
    ):
        stage(t, count, caps, cursors)
        compare(t, all_stations)

    for turn, status in enumerate(STATUSES):
        for page in (0, 1 + turn % 2):  # the first page, and the middle or the last
            stage(t, 3, (1, 1, 1))
            t.weather.fail_next(status, html=(turn // 2 + page) % 2 == 1, after=page, times=None, only="/v1/stations")
            got, error = t.attempt(lambda: all_stations(t.url("weather"), t.weather.token))
            t.expect(
                error is not None,
                "raises on an error status",
                f"Page {page + 1} of 3 got the status code {status}, and your function returned `{brief(got)}`. "
                "Raise, so that nobody takes part of the list for the whole.",
            )


exercise = Exercise(
    id="follow-pages",
    title="Every station",
    name="all_stations",
    text="""
        Write `all_stations(base_url, token)`, which returns a list of every station, in the order the API gives them.

        - `GET {base_url}/v1/stations` takes a Bearer token, and an optional `limit` (1 to 100) and `cursor` in the
          query. `base_url` has no trailing slash.
        - It answers `{"stations": [...], "next_cursor": text or null}`.
        - Only a null cursor ends the list: a page can be short or empty.
        - A cursor can be any non-empty text.
        - An error status on any page must raise. You may retry first.

        Any HTTP library will do.
    """,
    starter="""
        import requests


        def all_stations(base_url, token):
            raise NotImplementedError
    """,
    hints=(
        "The cells above fetched three pages by hand. What changed from one request to the next, and what told you "
        "that the third was the last?",
        "Start with an empty list and `cursor = None`; `params=` leaves out a value that is `None`. In a `while True` "
        "loop: get a page, raise on an error, extend the list, take `next_cursor`, and return if it is `None`.",
    ),
    solution="""
        import requests


        def all_stations(base_url, token):
            url, headers = f"{base_url}/v1/stations", {"Authorization": f"Bearer {token}"}
            stations, cursor = [], None
            while True:
                query = {"limit": 100, "cursor": cursor}
                response = requests.get(url, params=query, headers=headers, timeout=10)
                response.raise_for_status()
                page = response.json()
                stations.extend(page["stations"])
                cursor = page["next_cursor"]
                if cursor is None:
                    return stations
    """,
    why="""
        The loop keeps a page's stations first, and then returns only if the cursor is null. Anything else that ends it
        is an exception, so a returned list is whole. `requests` leaves a `None` out of the query,
        so the first request needs no special case, and `limit=100` saves requests.

        You will meet this loop again inside the Notion hook, in lesson 07.
    """,
    check=check,
    right=[
        Right(change={'"limit": 100': '"limit": 1', "cursor is None": "not cursor"}),
        Right(
            code="""
            import json
            from urllib.parse import urlencode
            from urllib.request import Request, urlopen

            def all_stations(base_url, token, query=""):
                request = Request(f"{base_url}/v1/stations{query}", headers={"Authorization": "Bearer " + token})
                with urlopen(request) as response:
                    page = json.load(response)
                if page["next_cursor"] is None:
                    return page["stations"]
                query = "?" + urlencode({"cursor": page["next_cursor"]})
                return page["stations"] + all_stations(base_url, token, query)
            """
        ),
        Right(
            change={
                "import requests": "import requests\nfrom urllib3 import Retry",
                "    while True:": "    session = requests.Session()\n"
                "    retry = Retry(3, backoff_factor=2, status_forcelist=[429, 500, 502, 503, 504])\n"
                "    session.mount(base_url, requests.adapters.HTTPAdapter(max_retries=retry))\n    while True:",
                "requests.get": "session.get",
            }
        ),
    ],
    wrong=[
        Wrong("at page 1, which held 100", change={"cursor is None": "True"}),
        Wrong("at page 1, which held 3", change={"cursor is None": 'cursor is None or len(page["stations"]) < 100'}),
        Wrong("was empty but had a cursor", change={"cursor is None": 'cursor is None or not page["stations"]'}),
        Wrong("at the cursor `'null'`", change={"cursor is None": 'cursor in (None, "null")'}),
        Wrong(
            "at page 100",
            change={"while True": "for _ in range(100)", "    return stations": "    break\n    return stations"},
        ),
        Wrong(
            "Send it untouched",
            change={"url, params=query": 'f"{url}?cursor={cursor}" if cursor else url'},
        ),
        Wrong("when the API had given none", change={"[], None": '[], ""'}),
        Wrong("one whole station", change={".extend(": ".append("}),
        Wrong("the last included", change={'stations.extend(page["stations"])': 'stations = page["stations"]'}),
        Wrong("in another order", change={"return stations": 'return sorted(stations, key=lambda s: s["id"])'}),
        Wrong("a `generator`", change={'stations.extend(page["stations"])': 'yield from page["stations"]'}),
        Wrong(
            "from an earlier one",
            change={"token):": "token, stations=[]):", "stations, cursor = [], None": "cursor = None"},
        ),
        Wrong(
            "status code 500",
            change={"response.raise_for_status()": "if not response.ok:\n            return stations"},
        ),
        Wrong(
            "status code 404",
            change={
                "response.raise_for": "if response.status_code == 404:\n            return stations\n"
                "        response.raise_for"
            },
        ),
        Wrong("got back `''`", change={'page["next_cursor"]': 'page["next_cursor"] and page["next_cursor"].strip()'}),
        Wrong("still sending requests", change={'"cursor": cursor': '"next_cursor": cursor'}),
    ],
)
