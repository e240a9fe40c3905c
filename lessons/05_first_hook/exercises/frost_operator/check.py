from airflow.sdk import BaseOperator

from hooklab.checking import expect
from hooklab.practice.faults import Refusal

from .._hooks import expect_bearer, expect_timeouts, quietly, token_connection

NAME = "FrostOperator"

TEMPERATURES = (4.5, -2.0, 0.0, -6.5, 4.4, 0.1, -0.1)
INITIALS = "AMBZCDF"  # the cold stations are in order neither of id nor of temperature
PAGES = [4, *[0] * 9, 1]


def stock(t):
    """Give two new countries a station at each temperature. Returns each country's {station: temperature}."""
    countries = {}
    for country in (t.word().upper(), t.word().upper()):
        countries[country] = {}
        for initial, temp in zip(INITIALS, TEMPERATURES, strict=True):
            station = t.station(initial + t.word().upper(), temp_c=temp)
            station["country"] = country
            countries[country][station["id"]] = temp
    t.weather.shorten_pages(PAGES)
    return countries


def fails_on_errors(t, FrostOperator, conn_id, countries):
    """One run, in which each task meets another error."""
    first, second = countries
    unlisted = t.word().upper()
    outages = {first: ("A reading", 503), second: ("A reading", 404), unlisted: ("A page of stations", 500)}
    broken_stations, refused = {list(ids)[1]: country for country, ids in countries.items()}, set()

    def refusing(request, original):
        country = broken_stations.get(request.query.get("station"))
        if "cursor" in request.query and request.query.get("country") == unlisted:
            country = unlisted
        if country is None:
            return original(request)
        refused.add(country)
        return t.weather.refuse(Refusal(outages[country][1], ""))

    t.weather.shorten_pages([4, 100])
    t.intercept("weather", refusing)
    dag, _ = t.dag(lambda: [FrostOperator(task_id=name, country=name, http_conn_id=conn_id) for name in outages])
    run = t.run(dag)
    for country, (what, status) in outages.items():
        task = run.tasks[country]
        t.expect(
            task.state == "failed" or country not in refused,
            "fails on an error",
            f"{what} got {status}, and the task ended as `{task.state}` with `{task.value!r:.80}`. Let the exception "
            "propagate from `execute`, or an outage looks like a mild night.",
        )


def check(t, FrostOperator):
    expect.subclass(t, FrostOperator, "FrostOperator", BaseOperator)
    countries = stock(t)
    first, second = countries
    conn_id = token_connection(t, login=t.word())

    def tasks():
        FrostOperator(task_id="default", country=first, http_conn_id=conn_id)
        return FrostOperator(task_id="given", country=second, below_c=4.5, http_conn_id=conn_id, retries=1)

    dag, given = quietly(t, lambda: t.dag(tasks))
    t.expect(
        given.retries == 1,
        "takes task arguments",
        "The task was given `retries=1` and lost it. Pass `**kwargs` on to `super().__init__`.",
    )
    run = t.run(dag)
    t.succeeded(run)
    expect.its_connection(t, conn_id, "weather")
    for task_id, country, limit in (("default", first, 0), ("given", second, 4.5)):
        got, temps = run.tasks[task_id].value, countries[country]
        wanted = [id for id, temp in temps.items() if temp < limit]
        why = ""
        if got is None:
            why = " Does `execute` return the list?"
        elif not any("cursor" in sent.request.query for sent in t.wire):
            why = " No request followed the cursor."
        elif got == [id for id in list(temps)[:4] if id in wanted]:
            why = " Some pages were empty, but had a cursor. Only a null cursor ends the list."
        elif isinstance(got, list) and any(isinstance(id, str) and id not in temps for id in got):
            why = " Some of yours are not that country's ids. Send `country` with the request for every page."
        elif isinstance(got, list) and sorted(got, key=str) == sorted(wanted):
            why = " Keep the API's order."
        elif got == [id for id, temp in temps.items() if temp <= limit]:
            why = f" A station at exactly {limit} is not below it."
        t.expect(
            got == wanted,
            "returns the cold stations",
            f"The task's XCom is `{got!r:.150}`, and that country's stations below {limit} are `{wanted}`.{why}",
        )
    expect_bearer(t, has_login=True)
    expect_timeouts(t)
    fails_on_errors(t, FrostOperator, conn_id, countries)
