from hooklab.checking import brief

from .._calls import attempt, none_refused

NAME = "all_stations"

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
    if count > 2:
        t.weather.stations[-1]["city"] = t.weather.stations[0]["city"]  # one city has two stations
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
        where = f"at the cursor `{cursor!r}`, which is a string like any other"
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
            "puts one station in each item",
            "Your list holds a list for each page. Each item should be one whole station: use `extend`, not `append`.",
        )
        t.expect(
            isinstance(item, dict) and set(item) == {"id", "city", "country"},
            "puts one station in each item",
            f"Your list holds `{brief(item)}`. Each item should be one whole station, as the API sent it.",
        )
        t.expect(
            item in wanted,
            "puts one station in each item",
            f"Your list holds `{brief(item)}`, which was not sent in this call. Is it left from an earlier one?",
        )
    if len(got) > len(wanted):
        t.fail("returns each station once", f"{counted} Some are in your list more than once.")
    if any(station not in got for station in wanted):
        explain_stop(t, counted)
        t.fail("keeps every page", f"{counted} Keep every station of every page, the first and the last included.")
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
    t.tick("follows every cursor")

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
