from .._hooks import expect_bearer, expect_timeouts, quietly, token_connection

NAME = "FrostOperator"

TEMPERATURES = (4.5, -2.0, 0.0, -0.1, 9.0, 0.1, -6.5)


def stock(t):
    """Give two new countries a station at each temperature. Returns each country's {station: temperature}."""
    countries = {
        t.word().upper(): {t.word().upper(): temp for temp in t.random.sample(TEMPERATURES[:-1], 6) + [-6.5]}
        for _ in range(2)
    }
    temps = {id: temp for stations in countries.values() for id, temp in stations.items()}
    t.weather.stations += [
        {"id": id, "city": id.title(), "country": country} for country, ids in countries.items() for id in ids
    ]
    real = t.weather.reading
    t.weather.reading = lambda station, *date: real(station, *date) | {"temp_c": temps.get(station, -9.0)}
    t.weather.shorten_pages([4, 0])
    return countries


def check(t, FrostOperator):
    from airflow.sdk import BaseOperator

    t.expect(
        isinstance(FrostOperator, type) and issubclass(FrostOperator, BaseOperator),
        "is an operator",
        "`FrostOperator` should be a subclass of `BaseOperator`.",
    )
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
    for name in t.lookups:
        t.expect(name == conn_id, "uses its connection", f"The task was given `{conn_id}`, and looked up `{name}`.")
    for task_id, country, limit in (("default", first, 0), ("given", second, 4.5)):
        got, temps = run.tasks[task_id].value, countries[country]
        wanted = [id for id, temp in temps.items() if temp < limit]
        why = ""
        if got is None:
            why = " Does `execute` return the list?"
        elif not any("cursor" in sent.request.query for sent in t.wire):
            why = " No request followed the cursor."
        elif got == [id for id in list(temps)[:4] if id in wanted]:
            why = " The second page was empty, but had a cursor. Only a null cursor ends the list."
        elif isinstance(got, list) and any(isinstance(id, str) and id not in temps for id in got):
            why = " Some of yours are not that country's ids. Send `country` with the request for every page."
        elif got == [id for id, temp in temps.items() if temp <= limit]:
            why = f" A station at exactly {limit} is not below it."
        t.expect(
            got == wanted,
            "returns the cold stations",
            f"The task's XCom is `{got!r:.150}`, and that country's stations below {limit} are `{wanted}`.{why}",
        )
    expect_bearer(t, has_login=True)
    expect_timeouts(t, "execute")

    t.weather.fail_next(503, times=None, after=1, only="/v1/readings")
    dag, _ = t.dag(lambda: FrostOperator(task_id="outage", country=first, http_conn_id=conn_id))
    task = t.run(dag).tasks["outage"]
    t.expect(
        task.state == "failed",
        "fails on an error",
        f"Readings got 503, and the task ended as `{task.state}` with `{task.value!r:.80}`. Let the error out of "
        "`execute`, or an outage looks like a mild night.",
    )
