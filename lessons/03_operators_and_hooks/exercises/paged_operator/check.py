from airflow.providers.http.operators.http import HttpOperator

from hooklab.checking import expect

NAME = "cities_task"

ENOUGH = 25  # requests: more than the list has pages, even at one station a page


def check(t, cities_task):
    country, other = t.random.sample(["AT", "BE", "CZ", "EE", "IS", "LT", "LV", "PL"], 2)
    t.weather.stations = [
        {"id": t.word().upper(), "city": t.word().title(), "country": place}
        for place in [country, other] * t.random.randint(7, 9)
    ]
    t.weather.stations[0]["city"] = "Zz" + t.word()  # so that the API's order is never the alphabet's
    t.weather.stations[6]["city"] = t.weather.stations[2]["city"]  # one city has two stations
    t.weather.page_caps = [2, 0, 0, 3, 1]  # and at least one station is left for a last page
    t.weather.fail_next(400, after=ENOUGH, times=None)  # ends pagination that would never stop
    wanted = [station["city"] for station in t.weather.stations if station["country"] == country]

    dag, made = t.dag(lambda: cities_task(country))
    t.expect(
        isinstance(made, HttpOperator),
        "returns an HttpOperator",
        f"Your function returned a `{type(made).__name__}`. Return an `HttpOperator`.",
    )
    expect.no_request_at_parse_time(t, "Your function", "Let the operator send it.")
    run = t.run(dag)
    expect.its_connection(t, "weather", "weather")
    result = run.tasks[made.task_id]
    if len(t.wire) > ENOUGH:
        t.fail(
            "stops at the last page",
            f"Your task was still asking after {ENOUGH} requests. Your pagination function must return "
            '`{"data": {"cursor": ...}}` while there is a cursor, and `None` when there is not.',
        )
    if "'list' object has no attribute 'json'" in result.error:
        t.fail(
            "filters a list of responses",
            "Your filter called `.json()` on a list. With pagination, it receives a list of responses: loop over them.",
        )
    t.succeeded(run)
    t.expect(t.wire, "asks the API", "Your task sent no request.")
    for asked in (sent.request.query.get("country", country) for sent in t.wire):
        t.expect(
            asked == country,
            "asks about the given country",
            f'`cities_task("{country}")` asked for the country `{asked}`.',
        )
    pages = [sent.reply.json for sent in t.wire if sent.reply.status == 200]
    t.expect(
        any(page.get("next_cursor", "") is None for page in pages),
        "follows the cursor to the end",
        f"Your task stopped after page {len(pages)} without reaching the end. Only a null `next_cursor` ends the list.",
    )
    got = result.value
    t.expect(
        isinstance(got, list), "returns one flat list", f"The task's result is `{got!r:.80}`. It should be a list."
    )
    t.expect(
        not any(isinstance(item, list) for item in got),
        "returns one flat list",
        "The result has a list for each page. Join them into one list of cities.",
    )
    cities = [station["city"] for station in t.weather.stations]
    for item in got:
        if item not in cities:
            t.fail("returns only city names", f"The result holds `{item!r:.80}`. It should hold only city names.")
        if item not in wanted:
            t.fail(
                "keeps to the country",
                f"You were asked for `{country}`, and `{item}` is in `{other}`. Send `country` with every request.",
            )
    if sorted(got) == sorted(set(wanted)):
        t.fail(
            "keeps repeated cities",
            "One city has two stations, and the result names it once. Give one entry for each station.",
        )
    t.expect(
        sorted(got) == sorted(wanted),
        "returns every city",
        f"The result has {len(got)} entries, and `{country}` has {len(wanted)} stations. "
        "Take the stations of every page, once.",
    )
    t.expect(got == wanted, "keeps the order", "The cities are right, but not in the order that the API gave them.")
